package handlers_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

const stepBack = -24 * time.Hour

func TestDeliveriesOutliveAClockThatStepsBack(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		var pausedRequests atomic.Int32
		paused := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if pausedRequests.Add(1) == 1 {
				w.Header().Set("Retry-After", "60")
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}))
		t.Cleanup(paused.Close)
		pausedHook := pigtest.Read[api.Webhook](host.Post("/v1/webhooks", `{"url": "`+paused.URL+`"}`).Want(201))
		failing, changed := subscribe(t, host, ""), subscribe(t, host, "")
		failing.status.Store(500)
		host.Do("PATCH", "/v1/webhooks/"+changed.ID, `{"enabled": true}`).Want(200)
		game := host.Launch(atTable)
		for _, id := range []string{pausedHook.ID, failing.ID} {
			pigtest.Eventually(t, "a first try has failed", func() bool {
				log := pigtest.Read[api.DeliveryPage](host.Get("/v1/webhooks/" + id + "/deliveries")).Items
				return log[len(log)-1].Attempts == 1
			})
		}
		changed.await(game.Version)

		failing.status.Store(204)
		s.pass(stepBack)
		version := bank(host, game.ID, 10).Game.Version
		failing.await(version)
		changed.await(version)
		pigtest.Eventually(t, "the pause is over", func() bool { return int(pausedRequests.Load()) == 1+version })
	})
}

func TestBotsAndSeeksOutliveAClockThatStepsBackWhileTheServiceIsDown(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		s.stopBackgroundWork()
		alice := s.player("Alice")
		hook := subscribe(t, alice, "")
		game := alice.Launch(`{"seats": [{"kind": "bot", "strategy": "hold_at_20"}, {"kind": "me"}], "first_seat": 0}`)
		hers := seek(alice, `{"bot_after": 30}`)

		s.restart(stepBack)
		s.await(game.ID, "the bot has moved", func(now api.Game) bool { return now.Version > game.Version })
		hook.await(game.Version)
		pigtest.Eventually(t, "the seek has five minutes to live", func() bool {
			return pigtest.Read[api.Seek](alice.Get("/v1/seeks/" + hers.ID)).ExpiresAt.Equal(s.Now().Add(5 * time.Minute))
		})
		s.pass(30 * time.Second)
		equal(t, outcome(alice, hers).Status, "matched")
	})
}
