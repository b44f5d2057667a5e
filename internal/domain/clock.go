package domain

// timeoutsToResign is how many of its turns in a row a seat may run out of time.
const timeoutsToResign = 3

// TimeOut ends a turn whose deadline has passed. Before that it does nothing.
type TimeOut struct{}

func (TimeOut) decide(m *move) error {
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
	if m.Status == Playing && m.Tallies[seat].Timeouts >= timeoutsToResign {
		return Resign{Seat: seat, Reason: ClockRanOut}.decide(m)
	}
	return nil
}
