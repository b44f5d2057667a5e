package strategy

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/pig/internal/domain"
)

func facesFrom(seed uint64) func(count int) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(count int) []int {
		faces := make([]int, count)
		for i := range faces {
			faces[i] = 1 + random.IntN(domain.Faces)
		}
		return faces
	}
}

// byTheRules has bots play a game through the domain.
func byTheRules(t *testing.T, s *Solver, setup domain.Setup, faces func(count int) []int) (game domain.Game) {
	var command domain.Command = domain.Create{ID: "game", Setup: setup}
	for {
		events, err := domain.Decide(game, command, time.Time{}, func(_, count int, _ string) []int { return faces(count) })
		if err != nil {
			t.Fatal(err)
		}
		game = domain.Apply(game, events...)
		if game.Status.Over() {
			return game
		}
		command, err = s.BotMove(t.Context(), &game)
		if err != nil {
			t.Fatal(err)
		}
	}
}

// scoresOf gives each seat's score in the engine's last game.
func scoresOf(e *Engine) []int {
	scores := make([]int, len(e.game.sides))
	for _, side := range e.game.sides {
		scores[side.index] = side.score
	}
	return scores
}

// randomTable seats the same strategies as entrants and as bots. The first is the optimal one.
func randomTable(random *rand.Rand, size int) (entrants []Entrant, seats []domain.Seat) {
	ways := []Entrant{{Strategy: domain.Optimal}, {Strategy: domain.KeepPace}, {Strategy: domain.HoldAt20}, {HoldAt: 12}}
	entrants = []Entrant{ways[0]}
	for range size - 1 {
		entrants = append(entrants, ways[random.IntN(len(ways))])
	}
	for i, e := range entrants {
		seat := domain.Seat{Kind: domain.BotSeat, Name: fmt.Sprint("Bot ", i), HoldAt: e.HoldAt}
		seat.Strategy = cmp.Or(e.Strategy, domain.HoldAt20)
		seats = append(seats, seat)
	}
	return entrants, seats
}

func TestTheEnginesGamesEndAsDecideEndsThem(t *testing.T) {
	t.Parallel()
	s := running(t)
	random := rand.New(rand.NewPCG(1, 2))
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		// The short game of many is for ties.
		for _, table := range []struct{ size, target int }{{2, 60}, {3, 60}, {8, 5}} {
			size, rules := table.size, rulesOf(variant.Key, ending.Key, table.target)
			engine, err := s.NewEngine(t.Context(), rules, size, domain.MaxEvents, []Entrant{{Strategy: domain.Optimal}})
			if err != nil {
				t.Fatal(err)
			}
			for range 60 {
				entrants, seats := randomTable(random, size)
				seed, opener := random.Uint64(), random.IntN(size)
				want := byTheRules(t, s, domain.Setup{Rules: rules, Seats: seats, FirstSeat: &opener}, facesFrom(seed))

				faces := facesFrom(seed)
				throw := func(dice int) domain.Throw { return variant.Score(faces(dice)) }
				winner, err := engine.Play(entrants, opener, throw, t.Context().Err)
				if err != nil || !slices.Equal([]int{winner}, want.Winners) {
					t.Fatalf("%+v, seed %d: %d won, want %v: %v", rules, seed, winner, want.Winners, err)
				}
				for seat, score := range scoresOf(engine) {
					if score != want.Score(seat) {
						t.Fatalf("%+v, seed %d: seat %d has %d, want %d", rules, seed, seat, score, want.Score(seat))
					}
				}
			}
		}
	})
}
