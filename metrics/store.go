package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Store measures the transactions that carry moves.
type Store struct {
	duration, size prometheus.Histogram
}

func newStore(with promauto.Factory) *Store {
	return &Store{
		duration: with.NewHistogram(prometheus.HistogramOpts{
			Name: "pig_commit_duration_seconds", Help: "Time to put one batch of moves on disk.", Buckets: latencyBuckets(),
		}),
		size: with.NewHistogram(prometheus.HistogramOpts{
			Name: "pig_commit_batch_moves", Help: "Moves that shared one transaction.", Buckets: prometheus.ExponentialBuckets(1, 2, 8),
		}),
	}
}

// Committed records one batch.
func (s *Store) Committed(moves int, took time.Duration) {
	s.duration.Observe(took.Seconds())
	s.size.Observe(float64(moves))
}
