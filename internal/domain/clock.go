package domain

// A seat resigns at its third timeout in a row. In a matched or rated game it does at its second, or its third in all.
const timeoutsInARow, strictTimeoutsInARow, strictTimeouts = 3, 2, 3

// TimeOut ends a turn whose deadline has passed. Before that it does nothing.
type TimeOut struct {
	// isLenient is for the audit of a log from when matched and rated games had no limits of their own.
	isLenient bool
}

func (c TimeOut) decide(m *move) error {
	if m.Status != Playing || m.Turn.Deadline.IsZero() || m.now.Before(m.Turn.Deadline) {
		return nil
	}
	seat, outcome, points := m.Turn.Seat, TimedOut, 0
	// Waiting is no way out of a commitment.
	switch {
	case !m.Turn.Committed:
		points = m.Turn.Total
	case m.Rules.Dice == ServerDice:
		ended := m.playRoll(m.throw(m.Turn.MinDice, ""))
		if ended == Bust || ended == Wiped {
			outcome = ended
		}
		points = m.Turn.Total
	}
	m.closeTurn(outcome, points, ClockRanOut)
	if m.Status == Playing && c.resigns(&m.Game, seat) {
		return Resign{Seat: seat, Reason: ClockRanOut}.decide(m)
	}
	return nil
}

// resigns reports whether a seat has had all the timeouts that it may.
func (c TimeOut) resigns(g *Game, seat int) bool {
	inARow := g.Tallies[seat].Timeouts
	if c.isLenient || !g.hasStrictClock() {
		return inARow >= timeoutsInARow
	}
	return inARow >= strictTimeoutsInARow || g.conductOf(seat).Timeouts >= strictTimeouts
}

func (s *Setup) hasStrictClock() bool { return s.Matched || s.Rules.Rated }
