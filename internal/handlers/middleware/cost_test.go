package middleware

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/pigtest"
)

// fillGate has other callers take every worker: two for small jobs and one for large.
func (g *guarded) fillGate() (leave func()) {
	var jobs []*admission.Job
	for i, length := range []time.Duration{time.Millisecond, time.Millisecond, time.Second} {
		job, err := g.config.Gate.Enter(g.t.Context(), fmt.Sprint("other-", i), admission.Cost{Time: length})
		pigtest.Check(g.t, err)
		jobs = append(jobs, job)
	}
	return func() {
		for _, job := range jobs {
			job.Leave()
		}
	}
}

func TestAnUnknownClassOfCostStopsTheStart(t *testing.T) {
	defer func() { pigtest.Contains(t, fmt.Sprint(recover()), "unknown x-cost huge") }()
	guard(t, "huge")
}

func TestAFullGateRefusesOnlyCostlyOperations(t *testing.T) {
	for _, c := range []struct {
		class, query string
		want         int
	}{
		{"small", "", 503}, {"large", "", 503}, {"history", "", 503}, {"page", "?limit=100", 503},
		{"page", "?limit=20", 204}, {"page", "", 204}, {"waits", "", 204}, {"export", "", 204}, {"", "", 204},
	} {
		synctest.Test(t, func(t *testing.T) {
			g := guard(t, c.class)
			leave := g.fillGate()
			reply := g.serve(g.request("/v1/a"+c.query, "{}"))
			saysWhen := reply.Header().Get("Retry-After") != ""
			if reply.Code != c.want || saysWhen != (c.want == http.StatusServiceUnavailable) {
				t.Errorf("%q%s got %d, want %d: %v %s", c.class, c.query, reply.Code, c.want, reply.Header(), reply.Body)
			}
			leave()
			for range 3 { // so each gives its worker back
				g.pass(g.request("/v1/a"+c.query, "{}"))
			}
		})
	}
}

func TestARequestThatWaitsAtTheGateHoldsNoPlaceInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := guard(t, "small")
		leave, status := g.fillGate(), make(chan int, 1)
		go func() { status <- g.serve(g.request("/v1/a", "{}")).Code }()
		synctest.Wait()
		pigtest.Equal(t, []int{len(status), int(g.inFlight.Load())}, []int{0, 0})
		leave()
		pigtest.Equal(t, <-status, http.StatusNoContent)
	})
}

func TestAnOperationThatWaitsElsewhereHoldsNeitherAWorkerNorAPlace(t *testing.T) {
	// Reading a body this long takes a worker.
	long := `{"text": "` + strings.Repeat("a", 4*smallBody) + `"}`
	for class, holds := range map[string]bool{"": true, "waits": false} {
		g := guard(t, class)
		g.pass(g.request("/v1/a", long))
		pigtest.Equal(t, []bool{g.seen.hasWorker, g.seen.inFlight == 1}, []bool{holds, holds})
		pigtest.Equal(t, g.inFlight.Load(), 0)
	}
}
