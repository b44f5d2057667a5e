package pairing_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/pig/internal/league/pairing"
)

// play seats a round, notes it in the field, and counts the pairs who had met before.
func play(field pairing.Field, size int, seed uint64) (tables [][]int, repeats int) {
	tables = pairing.Seat(field, size, seed)
	for _, table := range tables {
		for i, a := range table {
			for _, b := range table[:i] {
				repeats += int(min(1, field.Met[a][b]))
			}
		}
		field.Meet(table)
		field.Opened[table[0]]++
	}
	return tables, repeats
}

func TestRoundsWithoutARepeat(t *testing.T) {
	for _, c := range []struct {
		players, size, rounds int
		// spread is by how many openings two may differ in the end.
		spread float64
	}{{28, 4, 4, 0}, {4, 2, 3, 1}, {9, 3, 4, 1}, {12, 2, 8, 2}, {30, 3, 6, 0}, {500, 5, 5, 0}} {
		for seed := range uint64(min(40, 1000/c.players)) {
			field := pairing.NewField(c.players)
			for round := range c.rounds {
				if _, repeats := play(field, c.size, seed*100+uint64(round)); repeats > 0 {
					t.Fatalf("%+v, seed %d: round %d has %d repeats", c, seed, round+1, repeats)
				}
			}
			if slices.Max(field.Opened)-slices.Min(field.Opened) > c.spread {
				t.Fatalf("%+v, seed %d: the openings are %v", c, seed, field.Opened)
			}
		}
	}
}

func TestEveryoneIsSeatedOnceAtEvenTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rosters := []int{2, 3, 4, 5, 6, 7, 8, 11, 13, 499, 500}
	for range 4 {
		rosters = append(rosters, 2+random.IntN(499))
	}
	for _, players := range rosters {
		for size := 2; size <= 6; size++ {
			field, isSwiss := pairing.NewField(players), random.IntN(3) == 0
			for round := range 3 {
				if isSwiss {
					field.Ranks = random.Perm(players)
				}
				tables, _ := play(field, size, random.Uint64())
				byLength := func(a, b []int) int { return len(a) - len(b) }
				smallest, largest := len(slices.MinFunc(tables, byLength)), len(slices.MaxFunc(tables, byLength))
				seated := slices.Sorted(slices.Values(slices.Concat(tables...)))
				switch {
				case len(seated) != players || len(slices.Compact(seated)) != players:
					t.Fatalf("%d players at tables of %d: %v", players, size, tables)
				case smallest < 2 || largest-smallest > 1 || largest > max(size, 2+players%2) || (len(tables)-1)*size >= players:
					t.Fatalf("%d players at tables of %d sit at %d tables of %d to %d", players, size, len(tables), smallest, largest)
				case !isSwiss && slices.Max(field.Opened)-slices.Min(field.Opened) > 1:
					t.Fatalf("%d players at tables of %d have opened %v after round %d", players, size, field.Opened, round+1)
				}
			}
		}
	}
}

func TestOpeningsStayEvenOnceRepeatsCannotBeAvoided(t *testing.T) {
	field := pairing.NewField(7)
	for round := range 21 {
		play(field, 3, uint64(round))
	}
	if want := slices.Repeat([]float64{9}, 7); !slices.Equal(field.Opened, want) {
		t.Errorf("the openings are %v, and should be %v", field.Opened, want)
	}
}

func TestSwissSeatsNeighboursWhoHaveNotMet(t *testing.T) {
	field := pairing.NewField(6)
	field.Ranks = []int{6, 5, 4, 3, 2, 1}
	field.Opened = []float64{0, 1, 1, 0, 0, 1}
	if got, want := pairing.Seat(field, 2, 1), [][]int{{4, 5}, {3, 2}, {0, 1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	field.Meet([]int{4, 5})
	field.Opened = []float64{0, 1, 2, 3, 4, 5}
	if got, want := pairing.Seat(field, 2, 1), [][]int{{3, 5}, {2, 4}, {0, 1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("after the leaders have met: got %v, want %v", got, want)
	}
}
