package test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// history is what several callers asked of one game at once, and what they were told.
type history struct {
	seats [2]*phone
	id    string
	first state
	began time.Time

	mu         sync.Mutex
	operations []porcupine.Operation
}

func newHistory(t *testing.T, all *phones) *history {
	h := &history{seats: [2]*phone{all.signUp(), all.signUp()}, began: time.Now()}
	waiting := h.seats[0].clients[0].Launch(`{"rules":{"dice":"table","target":10000},"seats":[{"kind":"me"},{"kind":"open"}]}`)
	game := h.seats[1].clients[0].Post("/v1/join", fmt.Sprintf(`{"code":%q}`, *waiting.JoinCode)).Game()
	if game.Turn == nil {
		t.Fatal("the game did not start")
	}
	h.id, h.first = game.ID, state{version: game.Version}
	return h
}

func stateOf(game api.Game) state {
	return state{game.Version, game.Turn.Seat, game.Turn.Total, game.Turn.Committed, [2]int{game.Seats[0].Score, game.Seats[1].Score}}
}

// do records one operation, which lasts from its first try to the reply of its last.
func (h *history) do(in input) (out output, err error) {
	fields := map[string]any{}
	if in.action == "roll" {
		fields["faces"] = []int{in.face}
	}
	if in.expected != 0 {
		fields["expected_version"] = in.expected
	}
	body, err := json.Marshal(fields)
	if err != nil {
		return out, err
	}
	var result api.MoveResult
	method, path, into := http.MethodPost, "/v1/games/"+h.id+"/"+in.action, any(&result)
	if in.action == "read" {
		method, path, body, into = http.MethodGet, "/v1/games/"+h.id, nil, &result.Game
	}
	called := time.Since(h.began)
	a, err := h.seats[in.seat].send(method, path, string(body))
	returned := time.Since(h.began)
	switch {
	case err != nil:
		return out, err
	case a.Status == http.StatusPreconditionFailed:
		out = output{state{version: *a.Problem().CurrentVersion}, a.Problem().Code}
	case a.Status == http.StatusConflict:
		out.refusal = a.Problem().Code
	default:
		if err := a.decode(into); err != nil {
			return out, err
		}
		out.state = stateOf(result.Game)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.operations = append(h.operations, porcupine.Operation{Input: in, Output: out, Call: int64(called), Return: int64(returned)})
	return out, nil
}

// race is one caller that moves and reads at random, whether or not it is its turn.
func (h *history) race(seat int, more func() bool) error {
	actions, chance := []string{"read", "read", "roll", "roll", "roll", "hold", "commit"}, h.seats[seat].chance
	for seen := h.first.version; more(); {
		out, err := h.do(input{actions[chance.below(len(actions))], seat, 1 + chance.below(6), seen * chance.below(2)})
		if err != nil {
			return err
		}
		seen = max(seen, out.version)
	}
	return nil
}

func (h *history) check(operations []porcupine.Operation) porcupine.CheckResult {
	return porcupine.CheckOperationsTimeout(modelFrom(h.first), operations, time.Minute)
}

func TestMovesAndReadsAreLinearizable(t *testing.T) {
	const games, callersAGame, operationsAPhase = 4, 6, 1000
	eachDeployment(t, func(t *testing.T, c cluster, mishap func()) {
		var (
			all, clients = newPhones(t, c), newCrew(t)
			histories    [games]*history
			begun        atomic.Int64
			stop         atomic.Bool
		)
		for i := range histories {
			histories[i] = newHistory(t, all)
		}
		for i := range games * callersAGame {
			clients.run(func() error {
				return histories[i/callersAGame].race(i%2, func() bool { return begun.Add(1) > 0 && !stop.Load() })
			})
		}
		for _, next := range []func(){mishap, mishap, func() { stop.Store(true) }} {
			enough := begun.Load() + operationsAPhase
			clients.until("the history has grown", func() bool { return begun.Load() >= enough })
			next()
		}
		clients.wait()

		outcomes := map[string]int{}
		for _, h := range histories {
			if result := h.check(h.operations); result != porcupine.Ok {
				t.Errorf("the history is %s: %v", result, h.operations)
			}
			for _, operation := range h.operations {
				outcomes[operation.Output.(output).refusal]++
			}
		}
		if t.Logf("outcomes: %v", outcomes); len(outcomes) != 5 {
			t.Errorf("want success and each of the model's four refusals, got %q", slices.Collect(maps.Keys(outcomes)))
		}
		c.verify(t, games)
	})
}

func TestATamperedHistoryIsNotLinearizable(t *testing.T) {
	h := newHistory(t, newPhones(t, serve(t, 1, pigtest.SQLiteFile(t))))
	for _, in := range []input{{action: "read"}, {action: "roll", face: 4}, {action: "read"}, {action: "hold"}, {action: "hold"}} {
		_, err := h.do(in)
		pigtest.Check(t, err)
	}
	if result := h.check(h.operations); result != porcupine.Ok {
		t.Fatalf("the true history is %s", result)
	}
	type operations = []porcupine.Operation
	for name, tamper := range map[string]func(operations) operations{
		"a stale read":                      func(o operations) operations { o[2].Output = o[0].Output; return o },
		"a read from the future":            func(o operations) operations { o[0].Output = o[2].Output; return o },
		"a move that nobody made":           func(o operations) operations { return slices.Delete(o, 1, 2) },
		"two moves accepted at one version": func(o operations) operations { return append(o, o[1]) },
		"a move accepted out of turn":       func(o operations) operations { o[4].Output = o[3].Output; return o },
	} {
		if result := h.check(tamper(slices.Clone(h.operations))); result != porcupine.Illegal {
			t.Errorf("with %s the history is %s", name, result)
		}
	}
}
