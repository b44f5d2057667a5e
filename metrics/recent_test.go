package metrics

import (
	"testing"
	"time"
)

func TestRecentKeepsTenMinutesAndRoundsLatenciesUp(t *testing.T) {
	var recent Recent
	start := time.Date(2026, 3, 14, 15, 0, 0, 0, time.UTC)
	for range 99 {
		recent.Answered(start, 2*time.Millisecond, true, false)
	}
	recent.Answered(start, time.Second, true, false)
	recent.Answered(start.Add(Interval), time.Hour, false, true)

	all := recent.Samples(start, start.Add(2*Interval))
	if len(all) != 3 || all[0].Moves != 100 || all[1].Errors != 1 || all[1].Latency(0.99) != 0 || all[2].Requests != 0 {
		t.Fatalf("%+v", all)
	}
	for share, exact := range map[float64]time.Duration{0.99: 2 * time.Millisecond, 1: time.Second} {
		if got := all[0].Latency(share); got < exact || got > exact*5/4 {
			t.Errorf("the latency of %v is %v, want a little over %v", share, got, exact)
		}
	}
	if all := recent.Samples(start, start.Add(10*time.Minute)); len(all) != 60 || all[0].Errors != 1 || all[59].Moves != 0 {
		t.Errorf("ten minutes on: %+v", all)
	}
}
