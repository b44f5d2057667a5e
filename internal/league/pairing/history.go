package pairing

import "slices"

// Table is a game that has been launched.
type Table struct {
	// Players has those of the field who sat at it, and Size counts the others too.
	Players []int
	Size    int
	// Opener is the player who opened, or -1 if that was none of the field.
	Opener int
	// CalledOff is set if it ended before any turn, so that nobody met at it.
	CalledOff bool
}

// AddRound notes a round's tables. Rounds are added in the order in which they were played.
func (f Field) AddRound(tables []Table) {
	smallest, seats := tables[0].Size, 0
	for _, table := range tables {
		smallest = min(smallest, table.Size)
		seats += table.Size
	}
	var seated []int
	for _, table := range tables {
		if table.CalledOff {
			continue
		}
		f.Meet(table.Players)
		seated = append(seated, table.Players...)
		for _, player := range table.Players {
			// Whoever missed a round is owed no openings for it, so those who played it are counted from its fair share.
			f.Opened[player] -= float64(len(tables)) / float64(seats)
			if player == table.Opener {
				f.Opened[player]++
			}
			if table.Size > smallest {
				f.Crowded[player]++
			}
		}
	}
	f.forgiveAbsence(seated)
}

// forgiveAbsence keeps a newcomer from having to make up a whole season's turns at the larger tables.
func (f Field) forgiveAbsence(seated []int) {
	if len(seated) == 0 {
		return
	}
	least := f.Crowded[slices.MinFunc(seated, func(a, b int) int { return f.Crowded[a] - f.Crowded[b] })]
	for player := range f.Crowded {
		f.Crowded[player] = max(f.Crowded[player], least-1)
	}
}
