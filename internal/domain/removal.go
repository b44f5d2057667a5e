package domain

import "slices"

// RemovalReason says why a game is no longer among an account's.
type RemovalReason string

// The reasons.
const (
	Deleted   RemovalReason = "deleted"
	Replaced  RemovalReason = "replaced"  // by a new game with its external id
	Retention RemovalReason = "retention" // it was older than the operator keeps games for
	Left      RemovalReason = "left"      // the game is still there
)

// Removal is what an account is told of a game that is no longer among its own.
type Removal struct {
	Reason     RemovalReason
	ExternalID string
	// These say where a deleted game stood in its league.
	LeagueID                 string
	LeagueRound, LeagueTable int
}

// LeftFor gives the removal of a game that goes on without an account.
func (g *Game) LeftFor(account string) Removal {
	shown, _ := g.ShownTo(account, nil)
	return Removal{Reason: Left, ExternalID: shown.ExternalID}
}

// ChangesResult reports whether a finished game's result appears, changes or goes. Before or after may be nil.
func ChangesResult(before, after *Game) bool {
	was, is := before != nil && before.Status == Finished, after != nil && after.Status == Finished
	if !was || !is {
		return was != is
	}
	return !slices.Equal(before.Scores(), after.Scores()) || !slices.Equal(before.Winners, after.Winners) ||
		!slices.Equal(before.resignedSeats(), after.resignedSeats()) || !slices.Equal(before.Seats, after.Seats) ||
		!before.Played().Equal(after.Played()) || before.IsDay != after.IsDay || before.ExternalID != after.ExternalID
}
