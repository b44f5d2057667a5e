package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/google/uuid"
)

// client is one connection's worth of load. Any refusal is an error, so only accepted moves are ever counted.
type client interface {
	// begin starts a game.
	begin() error
	// move makes one move and waits for its result.
	move() (over bool, err error)
	Close() error
}

// keys makes idempotency keys.
type keys func() string

func orderedKeys() string { return uuid.Must(uuid.NewV7()).String() }
func randomKeys() string  { return uuid.NewString() }

// host plays the service: an account with both seats of a game, and server dice.
type host struct {
	*conn
	key keys
	// fresh is the policy at the start of each game.
	fresh, policy policy
	game          string
	version       int
}

func newHost(ctx context.Context, addr string, key keys) (*host, error) {
	c, err := dial(ctx, addr)
	if err != nil {
		return nil, err
	}
	if err := c.post("/v1/players", "", `{"name":"Host"}`, http.StatusCreated); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.token = textAfter(c.body, `"token":"`)
	return &host{conn: c, key: key, fresh: policy{target: usualTarget, holdAt: usualHoldAt}}, nil
}

func (h *host) begin() error {
	h.policy = h.fresh
	setup := fmt.Sprintf(`{"rules":{"target":%d},"seats":[{"name":"Alice"},{"name":"Ben"}]}`, h.policy.target)
	err := h.post("/v1/games", h.key(), setup, http.StatusCreated)
	h.game, h.version = "/v1/games/"+textAfter(h.body, `"id":"`), numberAfter(h.body, `"version":`)
	return err
}

func (h *host) send(action string) error {
	err := h.post(h.game+"/"+action, h.key(), `{"expected_version":`+strconv.Itoa(h.version)+`}`, http.StatusOK)
	h.version = numberAfter(h.body, `"version":`)
	return err
}

func (h *host) move() (bool, error) {
	if err := h.send(h.policy.action()); err != nil {
		return false, err
	}
	return h.policy.played(numberAfter(h.body, `"faces":[`), bytes.Contains(h.body, []byte(`"finished"`)))
}

// bareClient sends the bare handler what a host would send.
type bareClient struct{ host }

func (*bareClient) begin() error          { return nil }
func (b *bareClient) move() (bool, error) { return true, b.send("roll") }

// reader asks again and again for a game that has not changed.
type reader struct {
	*host
	held string
}

func (r *reader) begin() error {
	if r.held != "" {
		return nil
	}
	if err := r.host.begin(); err != nil {
		return err
	}
	err := r.get(r.game, "", http.StatusOK)
	r.held = string(r.etag)
	return err
}

func (r *reader) move() (bool, error) { return true, r.get(r.game, r.held, http.StatusNotModified) }

// blindHost takes short replies, and has no stream. So it sees no die, and goes by how far each
// move has taken the version in the ETag: a bust or a win adds an event. It holds after five rolls, which average 20.
type blindHost struct {
	*host
	rolls int
}

func asBlindHost(h *host) client {
	h.wantsShortReplies = true
	return &blindHost{host: h}
}

func (h *blindHost) move() (over bool, err error) {
	const rollsInTurn = 5
	action, before := "roll", h.version
	if h.rolls == rollsInTurn {
		action = "hold"
	}
	err = h.post(h.game+"/"+action, h.key(), `{"expected_version":`+strconv.Itoa(before)+`}`, http.StatusNoContent)
	h.version = leadingNumber(bytes.TrimPrefix(h.etag, []byte(`"`)))
	hasMore := h.version > before+1
	h.rolls++
	if action == "hold" || hasMore {
		h.rolls = 0
	}
	return action == "hold" && hasMore, err
}
