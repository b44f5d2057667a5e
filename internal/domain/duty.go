package domain

import "time"

// Duty is what the referee owes a game.
type Duty int

// The duties. Their numbers are stored.
const (
	NoDuty Duty = iota
	// ClockDuty is to end a turn at its deadline.
	ClockDuty
	// BotDuty is to move for a bot that people are waiting for.
	BotDuty
	// BotsAloneDuty is to move for a bot in a game with nobody else left.
	BotsAloneDuty
	// GatherDuty is to start a live rated game when its accounts are present, or else to abandon it.
	GatherDuty
)

// Duty gives what the referee owes the game, and from when.
func (g *Game) Duty() (Duty, time.Time) {
	if g.IsGathering() {
		return GatherDuty, g.FilledAt
	}
	if g.Status != Playing {
		return NoDuty, time.Time{}
	}
	botToPlay := g.Seats[g.Turn.Seat].Kind == BotSeat
	switch {
	case botToPlay && g.BotsAlone():
		return BotsAloneDuty, g.UpdatedAt
	case botToPlay:
		return BotDuty, g.UpdatedAt
	case !g.Turn.Deadline.IsZero():
		return ClockDuty, g.Turn.Deadline
	default:
		return NoDuty, time.Time{}
	}
}

// Stalled gives the duties that people wait for, and the time before which one must have come due to count as stalled.
func Stalled(now time.Time) (duties []Duty, dueBefore time.Time) {
	const lateAfter = 30 * time.Second
	return []Duty{ClockDuty, BotDuty}, now.Add(-lateAfter)
}

// CanIdle reports whether a game could lie untouched for ever. One with a running clock ends by itself.
func (g *Game) CanIdle() bool {
	return g.Status == Waiting || g.Status == Playing && (g.Rules.MoveSeconds == 0 || g.clockWaits())
}

// AbandonIfIdle ends a game that has had no event since a time. It does nothing to any other.
type AbandonIfIdle struct{ Since time.Time }

func (c AbandonIfIdle) decide(m *move) error {
	if !m.CanIdle() || !m.UpdatedAt.Before(c.Since) {
		return nil
	}
	return Abandon{Reason: Idle}.decide(m)
}

// OverSince reports whether a game is over, and has had no event since a time.
func (g *Game) OverSince(t time.Time) bool { return g.Status.Over() && g.UpdatedAt.Before(t) }
