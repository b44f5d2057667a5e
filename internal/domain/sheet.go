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

// Sheet gives the rows of a whole log. Undone entries and the turn being played have none.
func Sheet(log []Event) []Row {
	var (
		game  Game
		rows  []Row
		rolls [][]int
	)
	for _, e := range Standing(log) {
		row := Row{Round: game.Turn.Round, Seat: e.Seat}
		switch e.Type {
		case Rolled:
			rolls = append(rolls, e.Faces)
		case TurnEnded:
			row.Outcome, row.Points, row.Score = e.Outcome, e.Points, e.Score
		case Resigned:
			row.Outcome, row.Score = OutcomeResigned, game.Score(e.Seat)
		default:
		}
		if row.Outcome != "" {
			if e.Seat == game.Turn.Seat {
				row.Rolls, rolls = rolls, nil
			}
			rows = append(rows, row)
		}
		game.apply(&e)
	}
	return rows
}
