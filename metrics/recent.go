package metrics

import (
	"math"
	"sync"
	"time"
)

const (
	// Interval is the length of each [Sample], and samples how many are kept.
	Interval = 10 * time.Second
	samples  = 60

	// Latencies are counted in bands, each a quarter longer than the last, from 0.1 ms to about a minute.
	firstBand = 100 * time.Microsecond
	bandWidth = 1.25
	bands     = 60
)

// Sample is what this instance answered in one [Interval].
type Sample struct {
	From time.Time
	// Requests are those of the API, Errors the ones that got a 5xx, and Moves the commits, rolls, holds and turns that were stored.
	Requests, Errors, Moves int

	latencies [bands]int
}

// Latency gives a time within which this share of the moves was answered. It is up to a quarter too long, and 0 with no moves.
func (s *Sample) Latency(share float64) time.Duration {
	counted := 0
	for band, moves := range s.latencies {
		counted += moves
		if moves > 0 && float64(counted) >= share*float64(s.Moves) {
			return time.Duration(float64(firstBand) * math.Pow(bandWidth, float64(band)))
		}
	}
	return 0
}

// Recent keeps the last ten minutes of this instance, for an operator who has no Prometheus.
type Recent struct {
	mu   sync.Mutex
	ring [samples]Sample
}

// at gives the sample of a time, and empties it if it is still that of ten minutes before. The lock must be held.
func (r *Recent) at(t time.Time) *Sample {
	from := t.Truncate(Interval).UTC()
	sample := &r.ring[from.UnixNano()/int64(Interval)%samples]
	if sample.From.Before(from) {
		*sample = Sample{From: from}
	}
	return sample
}

// Answered counts a request that has just ended.
func (r *Recent) Answered(now time.Time, took time.Duration, isMove, isError bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	sample := r.at(now)
	sample.Requests++
	if isError {
		sample.Errors++
	}
	if isMove {
		band := math.Ceil(math.Log(float64(max(took, firstBand))/float64(firstBand)) / math.Log(bandWidth))
		sample.Moves++
		sample.latencies[min(int(band), bands-1)]++
	}
}

// Samples gives those since a time, oldest first. The last is still under way.
func (r *Recent) Samples(since, now time.Time) []Sample {
	r.mu.Lock()
	defer r.mu.Unlock()
	var all []Sample
	for t := now.Add(-(samples - 1) * Interval); !t.After(now); t = t.Add(Interval) {
		if sample := r.at(t); sample.From.Add(Interval).After(since) {
			all = append(all, *sample)
		}
	}
	return all
}
