package domain

import (
	"cmp"
	"slices"
)

// Participants lists the host and then each other account that has a seat, once.
func (s *Setup) Participants() []string {
	participants := []string{s.HostID}
	for _, seat := range s.Seats {
		if seat.PlayedBy(seat.AccountID) && !slices.Contains(participants, seat.AccountID) {
			participants = append(participants, seat.AccountID)
		}
	}
	return participants
}

// HasParticipant reports whether an account hosts the game or has a seat in it.
func (s *Setup) HasParticipant(account string) bool {
	return account == s.HostID || s.hasSeatOf(account)
}

// hasSeatOf reports whether an account moves for any seat.
func (s *Setup) hasSeatOf(account string) bool {
	return slices.ContainsFunc(s.Seats, func(seat Seat) bool { return seat.PlayedBy(account) })
}

// Entrants lists the accounts that a change makes participants of a game. Before is nil for a new game.
func Entrants(before, after *Game) []string {
	if before == nil {
		return after.Participants()
	}
	if before.Status != Waiting {
		return nil
	}
	return slices.DeleteFunc(after.Participants(), before.HasParticipant)
}

// Awaited lists the accounts that a change makes a game wait for without their asking: those that a
// new game keeps seats for, and those that an undo brings back into play. Before is nil for a new game.
func Awaited(before, after *Game) []string {
	var accounts []string
	for i, seat := range after.Seats {
		var awaited bool
		if before == nil {
			awaited = seat.isOpen()
		} else {
			isBack := after.Status == Playing && !after.HasResigned(i) && (before.Status.Over() || before.HasResigned(i))
			awaited = isBack && !after.onlyKeepsScoreOf(seat)
		}
		if awaited && seat.AccountID != "" {
			accounts = append(accounts, seat.AccountID)
		}
	}
	return accounts
}

// IsFollowedBy reports whether a game is among an account's: it hosts it, keeps it, sits in it or is invited to it.
func (g *Game) IsFollowedBy(account string) bool {
	return g.HasParticipant(account) || g.IsKeptBy(account) || g.Status == Waiting && g.keepsSeatFor(account)
}

// Audience lists the accounts whose feeds and webhooks hear of a change: those that are in the game or
// invited to it after the change or before, so that one hears of its own leaving. Before or after may be nil.
func Audience(before, after *Game) []string {
	var accounts []string
	for _, game := range [...]*Game{before, after} {
		if game != nil {
			accounts = append(append(accounts, game.Participants()...), game.Invited()...)
		}
	}
	slices.Sort(accounts)
	return slices.Compact(accounts)
}

// FeedAudience adds the keepers to the [Audience]. Their feeds show the game, but their webhooks are for their own.
func FeedAudience(before, after *Game) []string {
	accounts := append(Audience(before, after), cmp.Or(after, before).Keepers...)
	slices.Sort(accounts)
	return slices.Compact(accounts)
}

// ShowsInFeeds reports whether a change with these events belongs in accounts' feeds.
// All do but a roll that leaves the turn going.
func ShowsInFeeds(events []Event) bool {
	isRoll := len(events) == 1 && (events[0].Type == Rolled || events[0].Type == RollCommitted)
	return !isRoll
}
