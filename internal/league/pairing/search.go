package pairing

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The best seating is too costly to find for certain. The search starts from any, and swaps two
// players whenever that does no harm. A small field is started afresh several times within the same budget.
const (
	swapsInAll     = 200_000
	swapsPerPlayer = 400
)

// weights say what a seating is charged for.
type weights struct {
	// repeat is for two who have met before. A third meeting costs more than two second ones.
	repeat float64
	// distance is for the square of the places between two in the standings.
	distance float64
	// opening is for each opening by which a table's opener is ahead.
	opening float64
}

type search struct {
	Field
	sizes  []int
	ahead  []float64
	random *rand.Rand
	weights
}

func newSearch(field Field, tableSize int, random *rand.Rand) *search {
	return &search{Field: field, sizes: tableSizes(len(field.Met), tableSize), ahead: aheadOf(field.Opened), random: random}
}

// best gives the cheapest seating that it finds.
func (s *search) best(w weights) (best [][]int) {
	s.weights = w
	players := len(s.Met)
	// No seating costs less than one in which those with the fewest openings open, and nobody meets again.
	floor := 0.0
	for _, ahead := range slices.Sorted(slices.Values(s.ahead))[:len(s.sizes)] {
		floor += w.opening * ahead
	}
	floor += 1e-3 // for rounding
	lowest := math.Inf(1)
	for swaps := 0; swaps < swapsInAll && lowest > floor; swaps += players * swapsPerPlayer {
		tables := s.start()
		if cost := s.improve(tables, players*swapsPerPlayer, floor); cost < lowest {
			best, lowest = tables, cost
		}
	}
	return best
}

// start seats the players at random, or by the standings with equals at random.
// The larger tables come last, and get those who have sat at the fewest.
func (s *search) start() [][]int {
	order := s.random.Perm(len(s.Met))
	s.sortByRank(order)
	atSmaller := 0
	for _, size := range s.sizes {
		if size == s.sizes[0] {
			atSmaller += size
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return s.Crowded[b] - s.Crowded[a] })
	s.sortByRank(order[:atSmaller])
	s.sortByRank(order[atSmaller:])
	tables := make([][]int, len(s.sizes))
	for i, size := range s.sizes {
		tables[i], order = order[:size:size], order[size:]
	}
	if s.Ranks != nil {
		slices.SortStableFunc(tables, func(a, b []int) int { return s.topRank(a) - s.topRank(b) })
	}
	return tables
}

func (s *search) sortByRank(players []int) {
	if s.Ranks != nil {
		slices.SortStableFunc(players, func(a, b int) int { return s.Ranks[a] - s.Ranks[b] })
	}
}

// improve tries up to so many swaps, and gives what the tables then cost.
func (s *search) improve(tables [][]int, swaps int, floor float64) (total float64) {
	costs := make([]float64, len(tables))
	for i, table := range tables {
		costs[i] = s.cost(table)
		total += costs[i]
	}
	for ; swaps > 0 && total > floor && len(tables) > 1; swaps-- {
		i, j := s.twoTables(len(tables))
		a, b := &tables[i][s.random.IntN(len(tables[i]))], &tables[j][s.random.IntN(len(tables[j]))]
		if len(tables[i]) != len(tables[j]) && s.Crowded[*a] != s.Crowded[*b] {
			continue // one of the two would sit at a larger table out of turn
		}
		*a, *b = *b, *a
		costI, costJ := s.cost(tables[i]), s.cost(tables[j])
		change := costI + costJ - costs[i] - costs[j]
		if change > 1e-6 {
			*a, *b = *b, *a
			continue
		}
		costs[i], costs[j], total = costI, costJ, total+change
	}
	return total
}

// twoTables picks two different ones. By the standings, only tables near each other are worth a swap.
func (s *search) twoTables(tables int) (i, j int) {
	reach := tables - 1
	if s.Ranks != nil {
		reach = min(reach, 8)
	}
	i = s.random.IntN(tables)
	return i, (i + 1 + s.random.IntN(reach)) % tables
}

func (s *search) cost(table []int) float64 {
	var repeats, distances int
	for i, a := range table {
		for _, b := range table[:i] {
			met := int(s.Met[a][b])
			repeats += met * met
			if s.Ranks != nil {
				distance := s.Ranks[a] - s.Ranks[b]
				distances += distance * distance
			}
		}
	}
	return s.repeat*float64(repeats) + s.distance*float64(distances) + s.opening*s.leastAhead(table)
}

// leastAhead is how far ahead in openings the one is who would open at a table.
func (s *search) leastAhead(table []int) float64 {
	least := math.Inf(1)
	for _, player := range table {
		least = min(least, s.ahead[player])
	}
	return least
}

func (s *search) topRank(table []int) int {
	return s.Ranks[slices.MinFunc(table, func(a, b int) int { return s.Ranks[a] - s.Ranks[b] })]
}

func (s *search) hasRepeat(tables [][]int) bool {
	for _, table := range tables {
		for i, a := range table {
			if slices.ContainsFunc(table[:i], func(b int) bool { return s.Met[a][b] > 0 }) {
				return true
			}
		}
	}
	return false
}
