package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Lobby measures seeks and feeds.
type Lobby struct {
	// Seeks counts those that were made, and Expired those that found no table.
	Seeks, Expired prometheus.Counter
	// Wait is the seconds that each matched seek waited.
	Wait prometheus.Histogram
	// FeedStreams is the number of open streams of feeds, and FeedItems counts what feeds of any kind have sent.
	FeedStreams prometheus.Gauge
	FeedItems   prometheus.Counter
}

func newLobby(with promauto.Factory) *Lobby {
	return &Lobby{
		Seeks:   with.NewCounter(prometheus.CounterOpts{Name: "pig_seeks_created_total", Help: "Seeks that were made."}),
		Expired: with.NewCounter(prometheus.CounterOpts{Name: "pig_seeks_expired_total", Help: "Seeks that found no table in time."}),
		Wait: with.NewHistogram(prometheus.HistogramOpts{
			Name: "pig_seek_wait_seconds", Help: "Time from a seek to its game.", Buckets: []float64{.1, .5, 1, 2.5, 5, 10, 20, 40, 80, 160, 300},
		}),
		FeedStreams: with.NewGauge(prometheus.GaugeOpts{Name: "pig_feed_streams", Help: "Open streams of accounts' feeds."}),
		FeedItems:   with.NewCounter(prometheus.CounterOpts{Name: "pig_feed_items_total", Help: "Items that accounts' feeds have sent."}),
	}
}
