package domain

import (
	"slices"
	"time"
)

// MaxKeepers is how many accounts may keep score for one game, or for one league.
const MaxKeepers = 20

// CheckKeeperQuota refuses one more keeper where there are so many.
func CheckKeeperQuota(keepers int) error {
	if keepers >= MaxKeepers {
		return Refuse(QuotaReached, "There are %d keepers already, which is the limit. The owner must remove one first.", MaxKeepers)
	}
	return nil
}

// IsKeptBy reports whether an account keeps score for the host.
func (g *Game) IsKeptBy(account string) bool { return slices.Contains(g.Keepers, account) }

// RunsTable reports whether an account may do what the host does at the table.
func (g *Game) RunsTable(account string) bool { return g.IsHost(account) || g.IsKeptBy(account) }

// movesFor reports whether an account may enter a seat's moves: it is its own, or a local seat of the host whose score it keeps.
func (g *Game) movesFor(account string, seat Seat) bool {
	return seat.PlayedBy(account) || seat.Kind == LocalSeat && seat.AccountID == g.HostID && g.IsKeptBy(account)
}

// SeatsMovedBy lists the seats whose moves an account may enter.
func (g *Game) SeatsMovedBy(account string) []int {
	var seats []int
	for i, seat := range g.Seats {
		if g.movesFor(account, seat) {
			seats = append(seats, i)
		}
	}
	return seats
}

// Subject is what keepers keep score for: one game, or all those of a league.
type Subject struct {
	PublicID string
	IsLeague bool
}

// Keeper is an account that keeps score for another.
type Keeper struct {
	ID, Name  string
	CreatedAt time.Time
}
