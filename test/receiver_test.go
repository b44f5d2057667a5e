package test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// receiver is a webhook's other end. It fails the test on a bad signature, an
// event out of order, or an id that changes or is used for two events.
type receiver struct {
	t        *testing.T
	verifier *standardwebhooks.Webhook
	// status answers an event's nth attempt. With 0 it hangs up.
	status func(r *http.Request, event api.Event, attempt int) int

	mu sync.Mutex
	// taken has each game's events, once each. requests and refused count every attempt.
	taken             map[string][]api.Event
	requests, refused int
	idOf              map[place]string
	placeOf           map[string]place
	attempts          map[place]int
}

type place struct {
	game    string
	version int
}

func subscribe(t *testing.T, owner *pigtest.Client, status func(*http.Request, api.Event, int) int) *receiver {
	r := &receiver{
		t: t, status: status, taken: map[string][]api.Event{},
		idOf: map[place]string{}, placeOf: map[string]place{}, attempts: map[place]int{},
	}
	server := httptest.NewUnstartedServer(r)
	t.Cleanup(server.Close)
	hook := pigtest.Read[api.Webhook](owner.Post("/v1/webhooks", fmt.Sprintf(`{"url":"http://%s"}`, server.Listener.Addr())))
	var err error
	r.verifier, err = standardwebhooks.NewWebhook(*hook.Secret)
	pigtest.Check(t, err)
	server.Start()
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil { // the sender was killed
		hangUp()
	}
	var event api.Event
	if err := errors.Join(r.verifier.Verify(body, request.Header), pigtest.CheckSchema("Event", body), json.Unmarshal(body, &event)); err != nil {
		r.t.Errorf("%v: %s", err, body)
	}
	status := r.status(request, event, r.arrived(request.Header.Get("Webhook-Id"), place{event.GameID, event.Version}))
	r.mu.Lock()
	defer r.mu.Unlock()
	if status/100 != 2 {
		r.refused++
	} else if event.Version > len(r.taken[event.GameID]) {
		r.taken[event.GameID] = append(r.taken[event.GameID], event)
	}
	if status == 0 {
		hangUp()
	}
	w.WriteHeader(status)
}

func (r *receiver) arrived(id string, at place) (attempt int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if taken := len(r.taken[at.game]); at.version > taken+1 {
		r.t.Errorf("event %v came when only %d had been taken", at, taken)
	}
	if earlier, ok := r.idOf[at]; ok && earlier != id {
		r.t.Errorf("event %v came as %s and as %s", at, earlier, id)
	}
	if other, ok := r.placeOf[id]; ok && other != at {
		r.t.Errorf("events %v and %v share the id %s", other, at, id)
	}
	r.idOf[at], r.placeOf[id] = id, at
	r.requests++
	r.attempts[at]++
	return r.attempts[at]
}

// await waits for a game's whole log.
func (r *receiver) await(log []api.Event) {
	r.t.Helper()
	var taken []api.Event
	pigtest.Eventually(r.t, "the receiver has every event", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		taken = r.taken[log[0].GameID]
		return len(taken) >= len(log)
	})
	sameEvents(r.t, "the delivered events", taken, log)
}

func (r *receiver) counts() (requests, refused int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.requests, r.refused
}
