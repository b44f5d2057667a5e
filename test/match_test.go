package test

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// endless is a game that one caller can roll in for ever.
const endless = `{"rules":{"target":10000},"seats":[{"name":"Alice"},{"name":"Ben"}]}`

// match is a game between two phones, as they know it from their replies alone.
type match struct {
	seats [2]*phone
	game  api.Game
	// guarded matches send expected_version. In the others only the key can stop a repeat.
	guarded bool
	// acknowledged has the events of every move, which began after version start.
	acknowledged []api.Event
	start        int
}

func newMatch(host, guest *phone, target int) (*match, error) {
	m := &match{seats: [2]*phone{host, guest}, guarded: host.chance.below(2) == 0}
	var waiting api.Game
	setup := fmt.Sprintf(`{"rules":{"target":%d},"seats":[{"kind":"me"},{"kind":"open"}]}`, target)
	if _, err := host.call(http.MethodPost, "/v1/games", setup, &waiting); err != nil {
		return nil, err
	}
	_, err := guest.call(http.MethodPost, "/v1/join", fmt.Sprintf(`{"code":%q}`, *waiting.JoinCode), &m.game)
	m.start = m.game.Version
	return m, err
}

func (m *match) over() bool { return m.game.Status == "finished" }

// move makes the next move, and checks that the reply is that move's and follows the last without a gap.
func (m *match) move() error {
	const holdAt = 10
	turn, version := m.game.Turn, m.game.Version
	p, action, want, body := m.seats[turn.Seat], "roll", "rolled", "{}"
	switch {
	case turn.Committed:
	case turn.Total >= holdAt:
		action, want = "hold", "turn_ended"
	case p.chance.below(5) == 0:
		action, want = "commit", "roll_committed"
	}
	if m.guarded {
		body = fmt.Sprintf(`{"expected_version":%d}`, version)
	}
	var result api.MoveResult
	a, err := p.call(http.MethodPost, "/v1/games/"+m.game.ID+"/"+action, body, &result)
	if err != nil {
		return err
	}
	events := result.Events
	if len(events) == 0 || events[0].Type != want || events[0].Version != version+1 || result.Game.Version != version+len(events) {
		return fmt.Errorf("a %s at version %d got, on try %d: %s", action, version, a.tries, a.Body)
	}
	m.acknowledge(p, a, result)
	return nil
}

// acknowledge notes the reply to a move.
func (m *match) acknowledge(p *phone, a answer, result api.MoveResult) {
	m.game, m.acknowledged = result.Game, append(m.acknowledged, result.Events...)
	p.moves.Add(1)
	if a.tries > 1 {
		p.retried.Add(1)
		if result.Events[0].At.Before(a.sentAt.Truncate(time.Millisecond)) {
			p.replayed.Add(1)
		}
	}
}

func (m *match) playOut() (err error) {
	for err == nil && !m.over() {
		err = m.move()
	}
	return err
}

// checkLog gives the stored log, having checked that its moves are the acknowledged ones and no others.
func (m *match) checkLog(t testing.TB, reader *pigtest.Client) []api.Event {
	t.Helper()
	log := reader.Log(m.game.ID)
	sameEvents(t, "the acknowledged moves", m.acknowledged, log[min(m.start, len(log)):])
	return log
}

func sameEvents(t testing.TB, what string, got, log []api.Event) {
	t.Helper()
	if len(got)+len(log) > 0 && !reflect.DeepEqual(got, log) {
		t.Fatalf("%s differ from the log (-log +got):\n%s", what, cmp.Diff(log, got))
	}
}

func count(log []api.Event, kind string) (n int) {
	for _, event := range log {
		if event.Type == kind {
			n++
		}
	}
	return n
}
