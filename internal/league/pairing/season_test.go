package pairing_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/pig/internal/league/pairing"
)

func note(field pairing.Field, tables [][]int) {
	var round []pairing.Table
	for _, players := range tables {
		round = append(round, pairing.Table{Players: players, Size: len(players), Opener: players[0]})
	}
	field.AddRound(round)
}

func TestARoundRobinHasEveryPairOnce(t *testing.T) {
	for players := 2; players <= 40; players++ {
		field, rounds := pairing.NewField(players), players-1+players%2
		for round := range rounds {
			tables := pairing.RoundRobin(field, 7+round, uint64(round))
			seated := slices.Compact(slices.Sorted(slices.Values(slices.Concat(tables...))))
			if len(tables) != players/2 || len(seated) != 2*len(tables) {
				t.Fatalf("%d players sit at %v", players, tables)
			}
			note(field, tables)
		}
		for a, row := range field.Met {
			if slices.ContainsFunc(row[:a], func(met int32) bool { return met != 1 }) {
				t.Fatalf("of %d players, number %d has met the others %v times", players, a, row)
			}
		}
	}
}

func TestARoundRobinGoesOnWithoutRepeatsWhenSomeoneJoins(t *testing.T) {
	before, after := pairing.NewField(12), pairing.NewField(13)
	for round := range 4 {
		tables := pairing.RoundRobin(before, round, 1)
		note(before, tables)
		note(after, tables)
	}
	for round := 4; round < 9; round++ {
		tables := pairing.RoundRobin(after, round, 1)
		hasMet := func(pair []int) bool { return after.Met[pair[0]][pair[1]] > 0 }
		if slices.ContainsFunc(tables, hasMet) || !slices.Contains(slices.Concat(tables...), 12) {
			t.Fatalf("round %d has a repeat, or leaves out the newcomer: %v", round+1, tables)
		}
		note(after, tables)
	}
}

func TestTheLargerTablesGoRoundInTurn(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for players := 3; players <= 40; players++ {
		// An odd number in pairs is the hardest case, since its turns take longest to come round.
		size := 2
		if players%2 == 0 {
			size = 3 + random.IntN(4)
		}
		for _, isSwiss := range []bool{false, true} {
			field, atLarger := pairing.NewField(players), make([]int, players)
			for round := 0; round < players/3+2 && slices.Max(atLarger) < 3; round++ {
				if isSwiss {
					field.Ranks = random.Perm(players)
				}
				tables := pairing.Seat(field, size, random.Uint64())
				note(field, tables)
				for _, table := range tables {
					for _, player := range table {
						atLarger[player] += len(table) - players/len(tables)
					}
				}
				if slices.Max(atLarger)-slices.Min(atLarger) > 1 {
					t.Fatalf("%d players at tables of %d, swiss %t: they have had the larger %v times", players, size, isSwiss, atLarger)
				}
			}
		}
	}
}

func TestANewcomerOwesAtMostOneMoreTurnAtALargerTable(t *testing.T) {
	field := pairing.NewField(6)
	for round := range 20 {
		seat := func(i int) int { return (3*round + i) % 5 }
		note(field, [][]int{{seat(0), seat(1), seat(2)}, {seat(3), seat(4)}})
	}
	if want := []int{12, 12, 12, 12, 12, 11}; !slices.Equal(field.Crowded, want) {
		t.Errorf("got %v, want %v", field.Crowded, want)
	}
}
