package domain

import (
	"fmt"
	"slices"
	"time"
)

// Create launches a game. It starts at once if no seat is open.
type Create struct {
	ID string
	Setup
}

func (c Create) decide(m *move) error {
	var wrong faults
	setup := c.Setup
	setup.Seats = wrong.seats(setup.Seats)
	wrong.externalID("/external_id", setup.ExternalID)
	wrong.table(&setup)
	if setup.PlayedAt = setup.PlayedAt.UTC().Truncate(time.Millisecond); setup.PlayedAt.Year() < 1 || setup.PlayedAt.Year() > 9999 {
		wrong.add("/played_at", "A time is in the years 1 to 9999, in UTC.")
	}
	if err := wrong.err(); err != nil {
		return err
	}
	m.emit(Event{Type: GameCreated, GameID: c.ID, Setup: &setup})
	m.startIfFull()
	return nil
}

// ChangeRules changes some rules of a waiting game.
type ChangeRules struct{ Patch RulesPatch }

func (c ChangeRules) decide(m *move) error {
	if m.Status != Waiting {
		return Refuse(RulesLocked, "The rules were locked when this game stopped waiting. Start another game to play by other rules.")
	}
	setup := m.Setup
	setup.Rules = m.Rules.With(c.Patch)
	var wrong faults
	wrong.table(&setup)
	if err := wrong.err(); err != nil {
		return err
	}
	if setup.Rules != m.Rules {
		m.emit(Event{Type: RulesChanged, Rules: &setup.Rules})
	}
	return nil
}

// Start begins a waiting game without its open seats.
type Start struct{}

func (Start) decide(m *move) error {
	if err := m.canStart(); err != nil {
		return err
	}
	m.start()
	return nil
}

func (g *Game) canStart() error {
	if err := g.MustBe(Waiting); err != nil {
		return err
	}
	switch filled := len(g.filledSeats()); {
	case filled == 0:
		return InvalidField("/seats", "Every seat is still open. Wait until someone has joined.")
	case filled == 1 && g.Rules.Rated:
		return Refuse(GameRated, "A rated game needs two players. Wait until another has joined.")
	}
	return nil
}

func (m *move) startIfFull() {
	if !m.HasOpenSeat() {
		m.start()
	}
}

func (m *move) start() {
	seats, opener := m.filledSeats(), 0
	var throws []Event
	if named := m.firstSeatAtStart(); named != nil {
		opener = *named
	} else if m.Rules.Dice == ServerDice {
		opener, throws = m.rollOff(sidesOf(seats))
	}
	// The start comes first in the log, since it gives the seats the numbers that the roll-off uses.
	m.emit(Event{Type: GameStarted, Seat: opener, Seats: seats})
	for _, throw := range throws {
		m.emit(throw)
	}
}

// rollOff has each side roll one die, and those tied for the highest roll again.
func (m *move) rollOff(sides []Side) (opener int, throws []Event) {
	for len(sides) > 1 {
		var best []Side
		highest := 0
		for _, side := range sides {
			throw := m.Throws + len(throws)
			faces := m.dice(throw, 1, "")
			throws = append(throws, Event{Type: RollOffRolled, Seat: side.Seats[0], Faces: faces, Throw: &throw})
			if faces[0] > highest {
				highest, best = faces[0], nil
			}
			if faces[0] == highest {
				best = append(best, side)
			}
		}
		sides = best
	}
	return sides[0].Seats[0], throws
}

func (s *Setup) filledSeats() []Seat {
	return slices.DeleteFunc(slices.Clone(s.Seats), Seat.isOpen)
}

// firstSeatAtStart follows FirstSeat through the dropping of the open seats.
func (s *Setup) firstSeatAtStart() *int {
	if s.FirstSeat == nil || s.Seats[*s.FirstSeat].isOpen() {
		return nil
	}
	before := Setup{Seats: s.Seats[:*s.FirstSeat]}
	return new(len(before.filledSeats()))
}

// table checks that the rules and the seats make a possible game together.
func (f *faults) table(s *Setup) {
	f.rules(s.Rules)
	if s.FirstSeat != nil && (*s.FirstSeat < 0 || *s.FirstSeat >= len(s.Seats)) {
		f.add("/first_seat", "There is no seat %d to go first: seats count from 0.", *s.FirstSeat)
	}
	if s.Rules.Dice == TableDice {
		for i, seat := range s.Seats {
			if seat.Kind == BotSeat {
				f.add(fmt.Sprintf("/seats/%d/kind", i), "A bot cannot throw real dice. Use server dice, or make this a local seat.")
			}
		}
	}
	if s.Rules.Rated {
		f.rated(s)
	}
}

// rated checks what keeps a rating honest: nobody types in a result, takes a hint or stalls for ever.
func (f *faults) rated(s *Setup) {
	for _, need := range []struct {
		met         bool
		field, what string
	}{
		{len(s.Seats) >= 2, "/seats", "two or more seats"},
		{s.Rules.Dice == ServerDice, "/rules/dice", "server dice"},
		{s.Rules.Target == standardTarget, "/rules/target", "a target of 100"},
		{s.Rules.MoveSeconds > 0, "/rules/move_seconds", "a clock: set move_seconds"},
		{!s.Rules.Advice, "/rules/advice", "advice turned off"},
		{s.FirstSeat == nil, "/first_seat", "a roll-off: leave out first_seat"},
	} {
		if !need.met {
			f.add(need.field, "A rated game needs %s.", need.what)
		}
	}
	for i, seat := range s.Seats {
		if seat.Kind == BotSeat || seat.Name != "" {
			f.add(fmt.Sprintf("/seats/%d/kind", i), "A rated game seats accounts only: use me and open.")
		}
		if seat.Team != "" {
			f.add(fmt.Sprintf("/seats/%d/team", i), "A rated game has no teams.")
		}
	}
}
