package domain

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// FormerPlayer is what a seat is called once its host has erased the person who had it.
const FormerPlayer = "Former player"

// erased gives the seat without its person.
func (s Seat) erased(host string) Seat {
	if !s.Erased {
		s.ErasedHash = personHash(host, cmp.Or(s.MemberID, s.ExternalID, NameKey(s.Name)))
	}
	return s.withPersonOf(Seat{Name: FormerPlayer, Erased: true, ErasedHash: s.ErasedHash})
}

// withPersonOf gives the seat to the person who has another.
func (s Seat) withPersonOf(other Seat) Seat {
	s.Name, s.ExternalID, s.MemberID = other.Name, other.ExternalID, other.MemberID
	s.Erased, s.ErasedHash = other.Erased, other.ErasedHash
	return s
}

func personHash(host, person string) string {
	sum := sha256.Sum256([]byte(host + " " + person))
	return hex.EncodeToString(sum[:8])
}

// keepErased takes the people who have been erased from a game out of seats that are to replace its own. It knows
// them by their ids or names, and else by their places. So a score pad that has not forgotten them brings none back.
func (g *Game) keepErased(seats []Seat) []Seat {
	seats = slices.Clone(seats)
	for place, was := range g.Seats {
		if !was.Erased {
			continue
		}
		at := slices.IndexFunc(seats, func(seat Seat) bool {
			knownBy := []string{seat.ExternalID, seat.MemberID, NameKey(seat.Name)}
			return slices.ContainsFunc(knownBy, func(person string) bool {
				return personHash(g.HostID, person) == was.ErasedHash
			})
		})
		if at < 0 && len(seats) == len(g.Seats) && !seats[place].isAmong(g.Seats) {
			at = place
		}
		if at >= 0 {
			seats[at] = seats[at].withPersonOf(was)
		}
	}
	return seats
}

// isAmong reports whether the person who has a seat has one of some others.
func (s Seat) isAmong(seats []Seat) bool {
	return slices.ContainsFunc(seats, func(other Seat) bool {
		switch {
		case s.MemberID != "":
			return s.MemberID == other.MemberID
		case s.ExternalID != "":
			return s.ExternalID == other.ExternalID
		default:
			return NameKey(s.Name) == NameKey(other.Name)
		}
	})
}

// withoutErased gives seats of the past as they may be shown now. An erased person may have had other
// names and places before, so it hides every typed name whose person no longer sits in the game.
func (g *Game) withoutErased(past []Seat) []Seat {
	past = slices.Clone(past)
	for i, seat := range past {
		if seat.Name != "" && seat.Kind != BotSeat && !seat.isAmong(g.Seats) {
			past[i] = seat.erased(g.HostID)
		}
	}
	return past
}

// HideErasedIn takes the people who have been erased since out of the game as it once was.
func (g *Game) HideErasedIn(earlier *Game) {
	if g.HasErasure {
		earlier.Seats, earlier.HasErasure = g.withoutErased(earlier.Seats), true
	}
}

// hideErased gives some of a game's events without the people who have been erased. It copies what it changes.
func (g *Game) hideErased(events []Event) []Event {
	if !g.HasErasure {
		return events
	}
	events = slices.Clone(events)
	for i := range events {
		events[i].setListedSeats(g.withoutErased(events[i].listedSeats()))
	}
	return events
}

func hasErased(seats []Seat) bool {
	return slices.ContainsFunc(seats, func(seat Seat) bool { return seat.Erased })
}
