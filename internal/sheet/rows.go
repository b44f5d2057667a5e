package sheet

import "example.com/pig/internal/domain"

// Scorer turns a game's log into the rows of its sheet, a page of events at a time. Its zero value is at the start of
// a log.
type Scorer struct {
	game domain.Game
	// rolls are those of the turn being played.
	rolls [][]int
}

// Rows gives a row for each turn that ends, and each resignation, in the next events. Leave out those that were undone.
func (s *Scorer) Rows(events []domain.Event) []domain.Row {
	var rows []domain.Row
	applied := 0
	for i := range events {
		e := &events[i]
		if e.Type == domain.Rolled {
			s.rolls = append(s.rolls, e.Faces)
		}
		if e.Type == domain.TurnEnded || e.Type == domain.Resigned {
			s.game, applied = domain.Apply(s.game, events[applied:i]...), i
			rows = append(rows, s.rowOf(e))
		}
	}
	s.game = domain.Apply(s.game, events[applied:]...)
	return rows
}

// rowOf needs the game as it was just before the event.
func (s *Scorer) rowOf(e *domain.Event) domain.Row {
	row := domain.Row{Round: s.game.Turn.Round, Seat: e.Seat, Outcome: e.Outcome, Points: e.Points, Score: e.Score}
	if e.Type == domain.Resigned {
		row.Outcome, row.Points, row.Score = domain.OutcomeResigned, 0, s.game.Score(e.Seat)
	}
	if e.Seat == s.game.Turn.Seat {
		row.Rolls, s.rolls = s.rolls, nil
	}
	return row
}
