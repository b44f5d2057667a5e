package simulation

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// A call is a request that somebody is about to send.
type call struct {
	who                *player
	method, path, body string
	// token is sent in place of the caller's present one, if it is set.
	token string
	// key is its Idempotency-Key, if it has one.
	key string
	// then notes in the world what a success has changed.
	then func(reply)

	// The rest is for the invariants.
	game   *game
	league *league
	// you is the caller's place in the game, as read just before a move.
	you *api.You
	// crowded says that others were sent at the same moment, and repeated that this one was sent before.
	crowded, repeated bool
	// scoped says that its token has a scope.
	scoped bool
}

// object is a JSON body.
type object map[string]any

func request(who *player, method, path string, body object) *call {
	c := &call{who: who, method: method, path: path}
	if body != nil {
		c.body = asJSON(body)
	}
	return c
}

// post gives a call with a key, so that it can be repeated.
func (w *world) post(who *player, path string, body object) *call {
	c := request(who, http.MethodPost, path, body)
	c.key = w.unique("key")
	return c
}

// A reply answers a call. What a stream or a webhook brings is one too, with no status.
type reply struct {
	*call
	status int
	header http.Header
	data   []byte
	// asOf is a time before which the service cannot have written it.
	asOf time.Time
}

func (r reply) ok() bool { return r.status/100 == 2 }

// code is that of a refusal.
func (r reply) code() string {
	if r.status < http.StatusBadRequest {
		return ""
	}
	return decode[api.Problem](r.data).Code
}

func (r reply) String() string {
	body := strings.ReplaceAll(r.body, "\n", `\n`)
	return fmt.Sprintf("%s: %s %s %s %s -> %d %s", r.who.name, r.method, r.path, body, r.key, r.status, r.code())
}

func (c *call) request(ctx context.Context, address string) *http.Request {
	request, err := http.NewRequestWithContext(ctx, c.method, address+c.path, strings.NewReader(c.body))
	if err != nil {
		panic(err)
	}
	if token := cmp.Or(c.token, c.who.token); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if c.key != "" {
		request.Header.Set("Idempotency-Key", c.key)
	}
	if strings.HasPrefix(c.body, "{") {
		request.Header.Set("Content-Type", "application/json")
	} else if c.body != "" {
		request.Header.Set("Content-Type", "text/csv")
	}
	return request
}

// send is safe in any goroutine. The replies to writes are checked against the contract.
func (w *world) send(c *call) (reply, error) {
	r := reply{call: c, asOf: w.now()}
	transport := w.client.Transport
	if c.method != http.MethodGet {
		transport = pigtest.Checked(w.t, transport)
	}
	response, err := transport.RoundTrip(c.request(w.t.Context(), w.server.URL))
	if !c.scoped {
		w.visits.note(c.who, w.now())
	}
	if err != nil {
		return r, err
	}
	defer func() { _ = response.Body.Close() }()
	r.status, r.header = response.StatusCode, response.Header
	r.data, err = io.ReadAll(response.Body)
	if r.status >= http.StatusInternalServerError {
		err = fmt.Errorf("%s: %s", r, r.data)
	}
	return r, err
}

// do sends calls at the same moment, and then checks the world. It skips those that are nil.
func (w *world) do(calls ...*call) {
	calls = filter(calls, func(c *call) bool { return c != nil })
	for _, c := range calls {
		c.crowded = len(calls) > 1
	}
	if len(calls) == 0 {
		return
	}
	replies, failures := make([]reply, len(calls)), make([]error, len(calls))
	var all sync.WaitGroup
	for i, c := range calls {
		all.Go(func() { replies[i], failures[i] = w.send(c) })
	}
	all.Wait()
	for i, r := range replies {
		if i == 0 {
			w.note("%s", r)
		} else {
			w.note("  at once, %s", r)
		}
	}
	for i, r := range replies {
		w.must(failures[i])
		w.hear(r)
	}
	for _, r := range replies {
		if r.ok() && r.then != nil {
			r.then(r)
		}
	}
	w.pass(10 * time.Millisecond)
	w.check()
}

func (w *world) get(who *player, path string) reply {
	r, err := w.send(request(who, http.MethodGet, path, nil))
	w.must(err)
	w.hear(r)
	return r
}

// read gets something that must be there.
func read[T any](w *world, who *player, path string) T {
	r := w.get(who, path)
	if !r.ok() {
		w.t.Fatalf("%s: %s", r, r.data)
	}
	return decode[T](r.data)
}

func decode[T any](data []byte) (value T) {
	if err := json.NewDecoder(bytes.NewReader(data)).Decode(&value); err != nil {
		panic(fmt.Sprintf("%v in %q", err, data))
	}
	return value
}

func asJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
