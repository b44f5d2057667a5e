package test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestEveryWebhookArrivesDespiteFailuresAndAKill(t *testing.T) {
	const games, target, killAtVersion = 8, 10, 6
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		t.Parallel() // on PostgreSQL the killed sender's lease must run out
		c := serve(t, 1, database, allowLoopbackWebhooks)
		all := newPhones(t, c)
		host, guest := all.signUp(), all.signUp()
		var inFlight atomic.Bool
		hook := subscribe(t, host.clients[0], func(r *http.Request, event api.Event, attempt int) int {
			if event.Version == killAtVersion && inFlight.CompareAndSwap(false, true) {
				<-r.Context().Done()
				return 0
			}
			// Events fail 0, 1 and 2 times in turn. That is half of all requests, with no long run of bad luck.
			if attempt > event.Version%3 {
				return http.StatusNoContent
			}
			return []int{0, http.StatusInternalServerError}[attempt%2]
		})

		var matches [games]*match
		clients := newCrew(t)
		for i := range matches {
			clients.run(func() (err error) {
				if matches[i], err = newMatch(host, guest, target); err != nil {
					return err
				}
				return matches[i].playOut()
			})
		}
		clients.until("a delivery is in flight", inFlight.Load)
		c[0].Restart()
		clients.wait()

		reader := pigtest.NewClient(t, c[0].URL, "")
		for _, m := range matches {
			hook.await(m.checkLog(t, reader))
		}
		c.awaitMetric(t, "pig_webhook_backlog", 0)
		requests, refused := hook.counts()
		if t.Logf("%d of %d requests failed", refused, requests); refused < requests*2/5 {
			t.Error("about half should have")
		}
	})
}
