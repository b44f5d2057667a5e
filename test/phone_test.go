package test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// phones makes callers that behave as an app should, and counts what they live through.
type phones struct {
	t      testing.TB
	chance *chance
	// home is where accounts are made. All else goes to any of urls.
	home string
	urls []string

	// moves were acknowledged. Of them, retried took several tries, and replayed were stored before their last try.
	// Both are too low on a bad network, since net/http repeats some requests without saying so.
	moves, retried, replayed atomic.Int64
	// resent counts the tries, of any request, that came after its first.
	resent atomic.Int64
}

func newPhones(t testing.TB, c cluster) *phones {
	return &phones{t: t, chance: newChance(), home: c[0].URL, urls: c.urls()}
}

func (all *phones) String() string {
	return fmt.Sprintf("%d moves acknowledged, %d of them after a retry, %d of those already stored",
		all.moves.Load(), all.retried.Load(), all.replayed.Load())
}

// phone is one account. Any goroutine may use it.
type phone struct {
	*phones
	clients []*pigtest.Client
}

func (all *phones) signUp() *phone {
	p, account := &phone{phones: all}, pigtest.NewPlayer(all.t, all.home, "Player")
	for _, url := range all.urls {
		p.clients = append(p.clients, account.At(url))
	}
	return p
}

// account gives the phone's id and token.
func (p *phone) account() *pigtest.Client { return p.clients[0] }

// answer is the reply that ended a request's retries.
type answer struct {
	pigtest.Reply
	tries  int
	sentAt time.Time
}

func (a answer) decode(value any) error {
	if a.Status/100 != 2 {
		return fmt.Errorf("try %d got %d: %s", a.tries, a.Status, a.Body)
	}
	return json.Unmarshal(a.Body, value)
}

// send repeats a request, with the same key, until it gets a reply other than 503.
func (p *phone) send(method, path, body string) (a answer, err error) {
	var headers []string
	if method == http.MethodPost {
		headers = []string{"Idempotency-Key", rand.Text()}
	}
	for a.tries = 1; ; a.tries++ {
		a.sentAt = time.Now()
		a.Reply, err = p.clients[p.chance.below(len(p.clients))].Try(method, path, body, headers...)
		if err == nil && a.Status != http.StatusServiceUnavailable {
			return a, nil
		}
		if err := p.backOff(a.tries); err != nil {
			return a, err
		}
		p.resent.Add(1)
	}
}

func (all *phones) backOff(tries int) error {
	time.Sleep(all.chance.upTo(time.Duration(min(tries, 10)) * 10 * time.Millisecond))
	return all.t.Context().Err()
}

// call is send for a request that must succeed.
func (p *phone) call(method, path, body string, value any) (answer, error) {
	a, err := p.send(method, path, body)
	if err == nil {
		err = a.decode(value)
	}
	if err != nil {
		err = fmt.Errorf("%s %s %s: %w", method, path, body, err)
	}
	return a, err
}

// poll follows a game to its end by long polls.
func (p *phone) poll(id string, saw func(api.Event)) error {
	for after := 0; ; {
		var page api.EventPage
		if _, err := p.call(http.MethodGet, fmt.Sprintf("/v1/games/%s/events?wait=30&after=%d", id, after), "", &page); err != nil {
			return err
		}
		for _, event := range page.Items {
			if saw(event); event.Type == "game_finished" {
				return nil
			}
			after = event.Version
		}
	}
}
