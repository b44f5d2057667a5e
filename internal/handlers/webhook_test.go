package handlers_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

// receiver is a subscriber's server. It checks every signature with the specification's own library.
type receiver struct {
	api.Webhook
	status   atomic.Int32
	requests atomic.Int32

	t      *testing.T
	owner  *pigtest.Client
	mu     sync.Mutex
	events []api.Event
	bodies [][]byte
}

func subscribe(t *testing.T, owner *pigtest.Client, more string) *receiver {
	r := &receiver{t: t, owner: owner}
	r.status.Store(204)
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Webhook = pigtest.Read[api.Webhook](owner.Post("/v1/webhooks", `{"url": "`+server.URL+`"`+more+`}`).Want(201))
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.requests.Add(1)
	body, _ := io.ReadAll(request.Body)
	checker, err := standardwebhooks.NewWebhook(*r.Secret)
	if err == nil {
		err = checker.VerifyIgnoringTimestamp(body, request.Header) // the service's clock is the test's
	}
	var event api.Event
	if err != nil || json.Unmarshal(body, &event) != nil {
		r.t.Errorf("a bad delivery: %v: %s", err, body)
	}
	status := int(r.status.Load())
	if status == 204 {
		r.events, r.bodies = append(r.events, event), append(r.bodies, body)
	}
	w.Header().Set("Location", "/elsewhere")
	w.WriteHeader(status)
}

func (r *receiver) await(n int) (events []api.Event) {
	r.t.Helper()
	pigtest.Eventually(r.t, "the events arrive", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		events = slices.Clone(r.events)
		return len(events) >= n
	})
	return events
}

func (r *receiver) path() string { return "/v1/webhooks/" + r.ID }

// log gives the deliveries, oldest first.
func (r *receiver) log() (all []api.Delivery) {
	for cursor := ""; ; {
		page := pigtest.Read[api.DeliveryPage](r.owner.Get(r.path() + "/deliveries?limit=3" + cursor))
		if all = append(all, page.Items...); page.NextCursor == nil {
			slices.Reverse(all)
			return all
		}
		cursor = "&cursor=" + *page.NextCursor
	}
}

func (r *receiver) awaitAttempts(n int) api.Delivery {
	r.t.Helper()
	pigtest.Eventually(r.t, "the delivery is tried", func() bool { return r.log()[0].Attempts >= n })
	return r.log()[0]
}

func (r *receiver) state() api.Webhook {
	return pigtest.Read[api.WebhookList](r.owner.Get("/v1/webhooks")).Items[0]
}

func TestSubscribersGetTheirGamesEventsInOrder(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, cara := s.player("Alice"), s.player("Ben"), s.player("Cara")
		hosts, ends := subscribe(t, alice, ""), subscribe(t, ben, `, "events": ["game_finished"]`)
		strangers, everything := subscribe(t, cara, ""), subscribe(t, s.operator(), "")
		id := join(ben, alice.Launch(invite)).Game().ID
		bank(alice, id, 5)
		bank(ben, id, 100)
		log := alice.Log(id)
		equal(t, hosts.await(len(log)), log)
		equal(t, everything.await(len(log)), log)
		standings := ends.await(1)[0].Seats
		equal(t, []any{standings[1].Name, standings[1].Score, len(ends.log()), len(strangers.log())}, []any{"Ben", 100, 1, 0})

		allSent := func() bool { return s.anyone.Metric("pig_webhook_backlog") == 0 }
		pigtest.Eventually(t, "the backlog is gone", allSent)
		retry := hosts.path() + "/deliveries/" + hosts.log()[2].ID + "/retry"
		cara.Post(retry, "").Refused(404, "not_found")
		cara.Do("DELETE", hosts.path(), "").Refused(404, "not_found")
		alice.Post(retry, "", key, "again").Want(202)
		equal(t, hosts.await(len(log) + 1)[len(log)], log[2])
		pigtest.Eventually(t, "the retry is done", allSent)
		alice.Post(retry, "", key, "again").Want(202)
		pigtest.Eventually(t, "whatever the repeat queued is sent", allSent)
		equal(t, int(hosts.requests.Load()), len(log)+1)
		equal(t, hosts.state().Secret, nil)

		s.pass(8 * 24 * time.Hour)
		pigtest.Check(t, s.Store.Sweep(t.Context()))
		equal(t, hosts.log(), nil)
		alice.Do("DELETE", hosts.path(), "").Want(204)
		alice.Get(hosts.path()+"/deliveries").Refused(404, "not_found")
	})
}

func TestADeadReceiverIsTriedForADayAndThenSwitchedOff(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host, began := s.player("Host"), s.Now()
		dead, alive := subscribe(t, host, ""), subscribe(t, host, `, "events": ["game_started"]`)
		dead.status.Store(500)
		id := host.Launch(atTable).ID
		equal(t, alive.awaitAttempts(1).Status, "delivered") // while the dead one is stuck at the event before
		for first := dead.awaitAttempts(1); first.Status == "pending"; first = dead.awaitAttempts(first.Attempts + 1) {
			equal(t, []int{*first.ResponseStatus, dead.log()[1].Attempts}, []int{500, 0}) // the second waits its turn
			s.pass(first.NextAttemptAt.Sub(s.Now()))
			bank(host, id, 0) // which also wakes the sender
		}
		if lasted := s.Now().Sub(began); lasted < 24*time.Hour || dead.state().Enabled {
			t.Fatalf("after %v it is %+v", lasted, dead.state())
		}

		dead.status.Store(204)
		host.Do("PATCH", dead.path(), `{"enabled": true}`).Want(200)
		equal(t, dead.await(1)[0], host.Log(id)[1])
	})
}

func TestARedirectIsNotFollowedAndGoneMeansGone(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	r := subscribe(t, host, "")
	r.status.Store(307)
	host.Launch(atTable)
	equal(t, []int{*r.awaitAttempts(1).ResponseStatus, int(r.requests.Load())}, []int{307, 1})
	r.status.Store(410)
	s.pass(time.Second)
	r.awaitAttempts(2)
	contains(t, *r.state().DisabledReason, "410")
}

func TestTheAddressIsCheckedAgainWhenConnecting(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	r := subscribe(t, host, "")
	s.config.WebhookAllow = nil
	s.restart(0)
	host.Launch(atTable)
	contains(t, *r.awaitAttempts(1).Error, "PIG_WEBHOOK_ALLOW")
	equal(t, r.requests.Load(), 0)
}

func TestAPrivateAddressIsRefusedWhenRegistering(t *testing.T) {
	s := serve(t, func(c *app.Config) { c.WebhookAllow = nil })
	host := s.player("Host")
	for _, url := range []string{s.URL, strings.Replace(s.URL, "127.0.0.1", "localhost", 1), "ftp://example.com", "/pig"} {
		host.Post("/v1/webhooks", `{"url": "`+url+`", "enabled": false}`).Refused(422, "webhook_url_refused")
	}
}
