package domain

// Row is one line of a score sheet: a turn, or a resignation.
type Row struct {
	Round int
	Seat  int
	// Rolls is empty for a turn that was reported by its points alone.
	Rolls   [][]int
	Outcome Outcome
	Points  int
	Score   int // the side's, after this row
}
