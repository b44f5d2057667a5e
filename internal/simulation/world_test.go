package simulation

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
)

// world is one run: the service, its callers, and what their replies have said.
type world struct {
	*service
	t          *testing.T
	random     *rand.Rand
	invariants []invariant
	stepsTaken int
	trace      []string
	serial     int
	// lookedInStart says which start of the service gave the last look.
	lookedInStart int
	// focus, while it is set, is the game that every step picks.
	focus *game
	// vanished, while it is set, is a player who makes no request.
	vanished *player
	visits   visits

	operator, nobody *player
	receivers        []*receiver
	pushed           inbox[reply]

	// A restore takes the rest back to the backup, so write it only with change and put.
	players []*player
	leagues []*league
	games   map[string]*game
	// gameIDs are those of all games that were ever seen, the oldest first.
	gameIDs []string
	codes   []keeperCode
	// pads has score pads' games by account and external id, and scoped has tokens by account and scope.
	pads   map[string]padGame
	scoped map[string]string
	// repeatable are the acknowledged calls that may be sent again with their keys.
	repeatable []*call
	undo       []func()
}

type player struct {
	id, name, token string
	// oldTokens have been replaced or signed out.
	oldTokens []string
	banned    bool
	deletedAt time.Time
	// metBlock says that the player has blocked somebody, or been blocked, at some time.
	metBlock bool
	// keeps says for the path of a game or a league whether the player keeps it, or was removed.
	keeps map[string]bool
}

func (p *player) deleted() bool { return !p.deletedAt.IsZero() }
func (p *player) active() bool  { return !p.banned && !p.deleted() }

func (p *player) keepsGame(g *game) bool {
	return p.keeps[g.path()] || p.keeps["/v1/leagues/"+value(g.LeagueID)]
}

// game is a game as the operator last saw it. It never changes: a later look makes another.
type game struct {
	api.Game
	log []api.Event
	// wasRead is false if the log is that of the look before, since nothing can have changed it.
	wasRead bool
}

func (g *game) path() string { return "/v1/games/" + g.ID }
func (g *game) over() bool   { return g.Status == "finished" || g.Status == "abandoned" }

type league struct {
	id string
	// founder is the first owner, from whom it may have passed.
	founder, owner *player
	deleted        bool
}

func (l *league) path() string { return "/v1/leagues/" + l.id }

func newWorld(t *testing.T, database string, seed uint64) *world {
	w := &world{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), games: map[string]*game{},
		pads: map[string]padGame{}, scoped: map[string]string{},
		operator: &player{name: "operator", token: operatorKey}, nobody: &player{name: "nobody"},
		visits: visits{last: map[*player]time.Time{}, streams: map[*player]int{}},
	}
	t.Cleanup(func() {
		if t.Failed() {
			last := w.trace[max(0, len(w.trace)-30):]
			t.Logf("-seed %d failed at step %d, after:\n%s", seed, w.stepsTaken, strings.Join(last, "\n"))
		}
	})
	w.service = newService(t, database)
	for _, makeInvariant := range invariants {
		w.invariants = append(w.invariants, makeInvariant(w))
	}
	return w
}

func (w *world) note(format string, args ...any) {
	w.trace = append(w.trace, fmt.Sprintf("%4d ", w.stepsTaken)+fmt.Sprintf(format, args...))
}

// unique gives a text that is part of no other.
func (w *world) unique(prefix string) string {
	w.serial++
	return fmt.Sprintf("%s%dx", prefix, w.serial)
}

// change sets a variable until a restore takes it back.
func change[T any](w *world, variable *T, to T) {
	was := *variable
	w.undo = append(w.undo, func() { *variable = was })
	*variable = to
}

// put is change for an entry of a map.
func put[K comparable, V any](w *world, m map[K]V, key K, to V) {
	was, had := m[key]
	w.undo = append(w.undo, func() {
		delete(m, key)
		if had {
			m[key] = was
		}
	})
	m[key] = to
}

// look reads all games again. It fails while a bot or a clock is about to change one,
// so that each step begins from a still world.
func (w *world) look() error {
	listed := read[api.GamePage](w, w.operator, "/v1/operator/games?limit=1000").Items
	games := map[string]*game{}
	for _, view := range listed {
		if isGathering(view) && w.vanished == nil {
			w.comeBack(view)
			return fmt.Errorf("game %s waits for its players at version %d", view.ID, view.Version)
		}
		if turn := view.Turn; turn != nil {
			isOverdue := turn.Deadline != nil && !turn.Deadline.After(w.now())
			if isOverdue || view.Seats[turn.Seat].Kind == "bot" {
				return fmt.Errorf("game %s waits for the referee at version %d", view.ID, view.Version)
			}
		}
	}
	for _, view := range slices.Backward(listed) {
		g := &game{Game: view}
		if old := w.games[g.ID]; old != nil && old.Version == g.Version && w.lookedInStart == w.starts {
			g.log = old.log
		} else {
			g.log = read[api.EventPage](w, w.nobody, g.path()+"/events?limit=1000").Items
			g.wasRead = true
		}
		games[g.ID] = g
		if !slices.Contains(w.gameIDs, g.ID) {
			change(w, &w.gameIDs, append(w.gameIDs, g.ID))
		}
	}
	change(w, &w.games, games)
	w.lookedInStart = w.starts
	return nil
}

// allGames gives the games that exist, the oldest first.
func (w *world) allGames() (games []*game) {
	for _, id := range w.gameIDs {
		if g := w.games[id]; g != nil {
			games = append(games, g)
		}
	}
	return games
}

func (w *world) activePlayers() []*player { return filter(w.players, (*player).active) }

func (w *world) allLeagues() []*league {
	return filter(w.leagues, func(l *league) bool { return !l.deleted && !l.owner.deleted() })
}

// player gives the account with an id, or else nobody.
func (w *world) player(id string) *player {
	for _, p := range w.players {
		if p.id == id {
			return p
		}
	}
	return w.nobody
}

// keepersOf gives those who keep, or once kept, any of these games and leagues.
func (w *world) keepersOf(paths ...string) []*player {
	return filter(w.players, func(p *player) bool {
		return slices.ContainsFunc(paths, func(path string) bool {
			_, known := p.keeps[path]
			return known
		})
	})
}

func (w *world) oneIn(n int) bool { return w.random.IntN(n) == 0 }

// pick gives one of the choices, or the zero value if there is none.
func pick[T any](w *world, choices ...T) (choice T) {
	if len(choices) == 0 {
		return choice
	}
	return choices[w.random.IntN(len(choices))]
}

func shuffled[T any](w *world, items []T) []T {
	items = slices.Clone(items)
	w.random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func value[T any](pointer *T) (v T) {
	if pointer == nil {
		return v
	}
	return *pointer
}
