package domain

import (
	"fmt"
	"slices"
)

// SeatKind says who plays a seat.
type SeatKind string

// The kinds of seat.
const (
	LocalSeat  SeatKind = "local"  // a name at the table, whose moves an account enters
	PlayerSeat SeatKind = "player" // an account
	OpenSeat   SeatKind = "open"   // nobody yet
	BotSeat    SeatKind = "bot"    // the referee
)

// Seat is one place at the table.
type Seat struct {
	Kind SeatKind
	// Name is that of a local seat or a bot. An account's name is looked up on
	// reading, so that a rename or a deleted account rewrites no history.
	Name string
	// AccountID is the account that moves for a local or a player's seat. On an
	// open seat it is the account that the seat is kept for, if any.
	AccountID  string
	Team       string
	Strategy   string
	HoldAt     int
	ExternalID string
}

// PlayedBy reports whether an account moves for the seat.
func (s Seat) PlayedBy(account string) bool {
	return account != "" && s.AccountID == account && s.Kind != OpenSeat
}

func (s Seat) isOpen() bool { return s.Kind == OpenSeat }

// SeatsOf lists the seats that an account moves for.
func (s *Setup) SeatsOf(account string) []int {
	var seats []int
	for i, seat := range s.Seats {
		if seat.PlayedBy(account) {
			seats = append(seats, i)
		}
	}
	return seats
}

// Members lists the host and then each other account that has a seat, once.
func (s *Setup) Members() []string {
	members := []string{s.HostID}
	for _, seat := range s.Seats {
		if seat.PlayedBy(seat.AccountID) && !slices.Contains(members, seat.AccountID) {
			members = append(members, seat.AccountID)
		}
	}
	return members
}

// HasMember reports whether an account hosts the game or has a seat in it.
func (s *Setup) HasMember(account string) bool {
	return account == s.HostID || slices.ContainsFunc(s.Seats, func(seat Seat) bool { return seat.PlayedBy(account) })
}

// HasOpenSeat reports whether a seat is still to be filled.
func (s *Setup) HasOpenSeat() bool { return slices.ContainsFunc(s.Seats, Seat.isOpen) }

// BotsAlone reports whether every seat that has not resigned is a bot's.
func (g *Game) BotsAlone() bool {
	for i, seat := range g.Seats {
		if seat.Kind != BotSeat && !g.HasResigned(i) {
			return false
		}
	}
	return true
}

// CheckSeat refuses an index that names no seat.
func (s *Setup) CheckSeat(seat int) error {
	if seat < 0 || seat >= len(s.Seats) {
		return InvalidField("/seat", "There is no seat %d: this game has seats 0 to %d.", seat, len(s.Seats)-1)
	}
	return nil
}

// sidesOf groups seats into sides, in the order of each side's first seat.
func sidesOf(seats []Seat) []Side {
	var sides []Side
	teams := map[string]int{}
	for i, seat := range seats {
		team := FoldName(seat.Team)
		if side, ok := teams[team]; ok {
			sides[side].Seats = append(sides[side].Seats, i)
			continue
		}
		if team != "" {
			teams[team] = len(sides)
		}
		sides = append(sides, Side{Seats: []int{i}})
	}
	return sides
}

// seats checks each seat, and returns them all with their names trimmed.
func (f *faults) seats(seats []Seat) []Seat {
	if len(seats) < 1 || len(seats) > MaxSeats {
		f.add("/seats", "A game has 1 to %d seats.", MaxSeats)
		return nil
	}
	seats = slices.Clone(seats)
	names, accounts := map[string]bool{}, map[string]bool{}
	for i := range seats {
		seat, field := &seats[i], fmt.Sprintf("/seats/%d", i)
		switch seat.Kind {
		case LocalSeat, BotSeat:
			seat.Name = f.name(field+"/name", seat.Name)
			if folded := FoldName(seat.Name); names[folded] {
				f.add(field+"/name", "Two seats are called %s. Give each a name of its own.", seat.Name)
			} else if folded != "" {
				names[folded] = true
			}
		case PlayerSeat:
			if accounts[seat.AccountID] {
				f.add(field+"/kind", "An account has one seat in a game. Make the others local seats.")
			}
			accounts[seat.AccountID] = true
		case OpenSeat:
		default:
			f.add(field+"/kind", "There is no such kind of seat.")
		}
		if seat.Team != "" {
			seat.Team = f.name(field+"/team", seat.Team)
		}
		f.externalID(field+"/external_id", seat.ExternalID)
	}
	return seats
}

// Names maps accounts' ids to their names as they are now.
type Names map[string]string

// Of gives the name that a seat goes by.
func (n Names) Of(seat Seat) string {
	if seat.Kind == PlayerSeat {
		return n[seat.AccountID]
	}
	return seat.Name
}

// NamedAccounts lists the accounts whose names it takes to show the seats and the events. It may repeat some.
func NamedAccounts(seats []Seat, events []Event) []string {
	var accounts []string
	add := func(seats []Seat) {
		for _, seat := range seats {
			if seat.Kind == PlayerSeat {
				accounts = append(accounts, seat.AccountID)
			}
		}
	}
	add(seats)
	for i := range events {
		e := &events[i]
		add(e.Seats)
		if e.Setup != nil {
			add(e.Setup.Seats)
		}
		if e.AccountID != "" {
			accounts = append(accounts, e.AccountID)
		}
	}
	return accounts
}
