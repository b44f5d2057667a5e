// Package pairing seats players at tables. It knows them only by their numbers, from 0, and a seed gives one result.
package pairing

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Field is the players of a round, and what they have done so far.
type Field struct {
	// Met counts the games that each two have shared.
	Met [][]int32
	// Opened counts the games that each has opened. Only the differences matter.
	Opened []float64
	// Crowded counts the rounds in which each has sat at a larger table than others did.
	Crowded []int
	// Ranks, if set, are the players' places in the standings, and those near each other are seated together.
	Ranks []int
}

// NewField gives so many players who have never played.
func NewField(players int) Field {
	field := Field{Met: make([][]int32, players), Opened: make([]float64, players), Crowded: make([]int, players)}
	for i := range field.Met {
		field.Met[i] = make([]int32, players)
	}
	return field
}

// Meet notes that these players have shared a game.
func (f Field) Meet(table []int) {
	for i, a := range table {
		for _, b := range table[:i] {
			f.Met[a][b]++
			f.Met[b][a]++
		}
	}
}

// Seat puts two or more players at tables that differ in size by at most one. None is larger than
// tableSize, except that one pair becomes three if a player is left over. The first at each table opens.
// A seat at a larger table wins less, so those go to the players who have had the fewest.
func Seat(field Field, tableSize int, seed uint64) [][]int {
	s := newSearch(field, tableSize, rand.New(rand.NewPCG(seed, 0)))
	var tables [][]int
	if field.Ranks != nil {
		// The standings say who meets whom, and the openings only settle ties.
		tables = s.best(weights{repeat: 1000, distance: 1, opening: 0.1})
	} else {
		tables = s.mix()
	}
	s.putOpenersFirst(tables)
	if field.Ranks != nil {
		slices.SortStableFunc(tables, func(a, b []int) int { return s.topRank(a) - s.topRank(b) })
	}
	return tables
}

func (s *search) putOpenersFirst(tables [][]int) {
	for _, table := range tables {
		slices.SortStableFunc(table, func(a, b int) int { return cmp.Compare(s.ahead[a], s.ahead[b]) })
	}
}

// mix gives the openings to those who have had the fewest, and within that avoids repeats. Only a round
// in which nobody meets again is worth an opening out of turn, and then never to one who is ahead already by two.
func (s *search) mix() [][]int {
	fair := s.best(weights{repeat: 1, opening: 1e6})
	if !s.hasRepeat(fair) {
		return fair
	}
	fresh := s.best(weights{repeat: 1000, opening: 1})
	isFarAhead := func(table []int) bool { return s.leastAhead(table) > 1 }
	if s.hasRepeat(fresh) || slices.ContainsFunc(fresh, isFarAhead) {
		return fair
	}
	return fresh
}

// tableSizes shares players out among as few tables as will hold them, with nobody alone.
func tableSizes(players, tableSize int) []int {
	tables := min((players+tableSize-1)/tableSize, players/2)
	sizes := make([]int, tables)
	for i := range players {
		sizes[tables-1-i%tables]++
	}
	return sizes
}

// aheadOf gives how many more openings each player has had than the one who has had the fewest, to the nearest hundredth.
func aheadOf(opened []float64) []float64 {
	fewest := slices.Min(opened)
	ahead := make([]float64, len(opened))
	for i := range opened {
		ahead[i] = math.Round(100*(opened[i]-fewest)) / 100
	}
	return ahead
}
