package pairing

import (
	"math"
	"math/rand/v2"
	"slices"
)

// RoundRobin gives the pairs of a round. While the players stay the same, each two meet once before any meet again,
// and of an odd number each sits out once. After a change it gives the fewest repeats that it can find.
func RoundRobin(field Field, round int, seed uint64) [][]int {
	players := len(field.Met)
	s := newSearch(field.evenedOut(), 2, rand.New(rand.NewPCG(seed, 0)))
	s.weights = weights{repeat: 1}
	var tables [][]int
	lowest := math.Inf(1)
	for step := 0; step < len(s.Met)-1 && lowest > 0; step++ {
		pairs := circle(len(s.Met), round+step)
		if cost := s.totalCost(pairs); cost < lowest {
			tables, lowest = pairs, cost
		}
	}
	if lowest > 0 {
		if found := s.best(s.weights); s.totalCost(found) < lowest {
			tables = found
		}
	}
	tables = slices.DeleteFunc(tables, func(pair []int) bool { return slices.Contains(pair, players) })
	s.putOpenersFirst(tables)
	return tables
}

// circle gives one round of the classic schedule for an even number: the last player
// stays put while the others move round a ring, and each meets the one opposite.
func circle(players, round int) [][]int {
	ring := players - 1
	pairs := [][]int{{round % ring, ring}}
	for i := 1; i < players/2; i++ {
		pairs = append(pairs, []int{(round + i) % ring, (round + ring - i) % ring})
	}
	return pairs
}

// evenedOut adds a stand-in to an odd number of players. Whoever is paired with it sits out. It has
// met those who have had fewer games than others, and real meetings count double, so that they weigh more.
func (f Field) evenedOut() Field {
	standIn := len(f.Met)
	if standIn%2 == 0 {
		return f
	}
	even := NewField(standIn + 1)
	copy(even.Opened, f.Opened)
	meetings := make([]int32, standIn)
	for a, row := range f.Met {
		for b, met := range row {
			even.Met[a][b] = 2 * met
			meetings[a] += met
		}
	}
	most := slices.Max(meetings)
	for player := range standIn {
		if meetings[player] < most {
			even.Meet([]int{player, standIn})
		}
	}
	return even
}

func (s *search) totalCost(tables [][]int) (total float64) {
	for _, table := range tables {
		total += s.cost(table)
	}
	return total
}
