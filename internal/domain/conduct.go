package domain

import "slices"

// Conduct is what a seat has done besides playing. A snapshot from before this was noted has only what came later.
type Conduct struct {
	// Timeouts counts all the turns that ran out of time, in a matched or rated game.
	Timeouts int
	// ForcedOutBy is the reason of the seat's last resignation. It is empty if the seat chose to resign.
	ForcedOutBy Reason
}

// Departure says how a seat left a game in play.
type Departure string

// The ways to leave. Deleting one's account is resigning.
const (
	LeftByChoice   Departure = "resigned"
	LeftByClock    Departure = "clock"
	LeftByOperator Departure = "operator"
)

// LeftBy says how a seat left. It is empty for one that has not.
func (g *Game) LeftBy(seat int) Departure {
	switch reason := g.conductOf(seat).ForcedOutBy; {
	case !g.HasResigned(seat):
		return ""
	case reason == ByOperator:
		return LeftByOperator
	case reason == ClockRanOut, g.Tallies[seat].Timeouts >= timeoutsInARow:
		return LeftByClock
	default:
		return LeftByChoice
	}
}

func (g *Game) conductOf(seat int) Conduct {
	if seat >= len(g.Conduct) {
		return Conduct{}
	}
	return g.Conduct[seat]
}

// noteConduct follows a timeout or a resignation. Most games have neither, and so keep no list.
func (g *Game) noteConduct(e *Event) {
	conduct := g.conductOf(e.Seat)
	switch {
	case e.Type == Resigned:
		conduct.ForcedOutBy = e.Reason
	case e.Reason == ClockRanOut && g.hasStrictClock():
		conduct.Timeouts++
	}
	if conduct == g.conductOf(e.Seat) {
		return
	}
	all := make([]Conduct, len(g.Seats))
	copy(all, g.Conduct)
	all[e.Seat] = conduct
	g.Conduct = all
}

// ConductFits reports whether a snapshot holds nothing against a seat that the replay of its log does not.
func (g *Game) ConductFits(replayed *Game) bool {
	for seat, noted := range g.Conduct {
		whole := replayed.conductOf(seat)
		if noted.Timeouts > whole.Timeouts || !slices.Contains([]Reason{"", whole.ForcedOutBy}, noted.ForcedOutBy) {
			return false
		}
	}
	return true
}
