package domain

import "slices"

// Resign takes a seat out of the game, in turn or not. Reason is empty if it chose to.
type Resign struct {
	Seat   int
	Reason Reason
}

func (c Resign) decide(m *move) error {
	if err := m.checkInGame(c.Seat); err != nil {
		return err
	}
	m.emit(Event{Type: Resigned, Seat: c.Seat, Reason: c.Reason})
	m.finishIfDecided()
	return nil
}

// Abandon ends a game early, without a winner.
type Abandon struct{ Reason Reason }

func (c Abandon) decide(m *move) error {
	if err := m.checkAbandon(c.Reason); err != nil {
		return err
	}
	m.emit(Event{Type: GameAbandoned, Reason: c.Reason})
	return nil
}

func (g *Game) checkAbandon(reason Reason) error {
	switch {
	case g.Status.Over():
		return g.MustBe(Playing)
	case reason == ByHost && g.Rules.Rated && g.Status == Playing:
		return Refuse(GameRated, "A rated game cannot be abandoned once it has started. Play on, or resign.")
	}
	return nil
}

// finishIfDecided ends the game if no side is owed a turn, or one of several is left.
func (m *move) finishIfDecided() {
	inPlay := 0
	for side := range m.Sides {
		if m.InPlay(side) {
			inPlay++
		}
	}
	switch {
	case inPlay == 0:
		m.emit(Event{Type: GameAbandoned, Reason: AllResigned})
	case m.Turn.Round == 0, inPlay == 1 && len(m.Sides) > 1:
		m.emit(Event{
			Type:    GameFinished,
			Winners: slices.DeleteFunc(slices.Clone(m.Sides[m.Leader()].Seats), m.HasResigned),
			Scores:  m.Scores(), Seats: m.Seats, ResignedSeats: m.resignedSeats(), ExternalID: m.ExternalID,
		})
	}
}

func (p *Play) resignedSeats() []int {
	var seats []int
	for seat, tally := range p.Tallies {
		if tally.Resigned {
			seats = append(seats, seat)
		}
	}
	return seats
}
