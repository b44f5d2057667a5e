package domain

import (
	"cmp"
	"slices"
)

// Merit is what standings go by. Score is the final scores added up.
type Merit struct{ Games, Wins, Score int }

// Compare puts more wins first, then fewer games, then more points. Whoever has not played comes last.
func (m Merit) Compare(other Merit) int {
	return cmp.Or(min(other.Games, 1)-min(m.Games, 1), other.Wins-m.Wins, m.Games-other.Games, other.Score-m.Score)
}

// Rank sorts a table, and gives the rank of each line. Equals share a rank, and stand in the order of their names.
func Rank[Line any](table []Line, read func(Line) (merit Merit, name string)) []int {
	slices.SortStableFunc(table, func(a, b Line) int {
		meritA, nameA := read(a)
		meritB, nameB := read(b)
		return cmp.Or(meritA.Compare(meritB), cmp.Compare(nameA, nameB))
	})
	ranks := make([]int, len(table))
	var above Merit
	for i, line := range table {
		merit, _ := read(line)
		ranks[i] = i + 1
		if i > 0 && merit == above {
			ranks[i] = ranks[i-1]
		}
		above = merit
	}
	return ranks
}
