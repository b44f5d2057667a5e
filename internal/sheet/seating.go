package sheet

import (
	"slices"

	"example.com/pig/internal/domain"
)

// seating gathers the players of a long sheet, which has no list of them.
type seating struct {
	seats  []domain.Seat
	byName map[string]int
}

func (s *seating) find(cell string) int {
	if seat, ok := s.byName[domain.NameKey(unprotect(cell))]; ok && cell != "" {
		return seat
	}
	return notGiven
}

// take gives the seat of a row's player, which is a new one the first time.
func (s *seating) take(l *longReader, r row) int {
	cell, team := l.cell(r, colPlayer), l.cell(r, colTeam)
	if seat := s.find(cell); seat != notGiven {
		if team != "" && domain.NameKey(unprotect(team)) != domain.NameKey(s.seats[seat].Team) {
			l.wrong.add(r.number, colTeam, "%s was not in this team in an earlier row.", s.seats[seat].Name)
		}
		return seat
	}
	if cell == "" {
		l.wrong.add(r.number, colPlayer, "This row does not say whose turn it is.")
		return notGiven
	}
	name, ok := readName(cell, r.number, colPlayer, l.wrong)
	if !ok {
		return notGiven
	}
	seat := domain.Seat{Name: name, ExternalID: unprotect(l.cell(r, colPlayerID))}
	if err := domain.CheckExternalID(colPlayerID, seat.ExternalID); err != nil {
		l.wrong.add(r.number, colPlayerID, "%s", err)
		seat.ExternalID = ""
	}
	// Only the rounds can show that a team shared its turns, and is not just the players' club.
	if team != "" && !l.has(colRound) {
		l.wrong.add(r.number, colTeam, "A sheet with teams needs a round column. If each played alone, remove the team column.")
	} else if team, ok := l.team(r); ok {
		seat.Team = team
	}
	s.byName[domain.NameKey(name)] = len(s.seats)
	s.seats = append(s.seats, seat)
	return len(s.seats) - 1
}

func (l *longReader) team(r row) (string, bool) {
	if cell := l.cell(r, colTeam); cell != "" {
		return readName(cell, r.number, colTeam, l.wrong)
	}
	return "", false
}

// dropLatecomers reports each name that first plays after another's second turn.
// It is most likely misspelt, and given a seat it would put every round out of order.
func (s *seating) dropLatecomers(entries []entry, wrong *faults) {
	if slices.ContainsFunc(s.seats, func(seat domain.Seat) bool { return seat.Team != "" }) {
		return
	}
	played, late, again := map[int]bool{}, map[int]bool{}, false
	for i := range entries {
		e := &entries[i]
		switch {
		case e.seat == notGiven, !e.isTurn(), late[e.seat]:
		case played[e.seat]:
			again = true
		case again:
			late[e.seat] = true
			wrong.add(e.row, colPlayer, "%s had no turn in the first round. A name may be misspelt, or a row missing or repeated.", s.seats[e.seat].Name)
		default:
			played[e.seat] = true
		}
		if late[e.seat] {
			e.seat = notGiven
		}
	}
}

// inPlayingOrder sorts the seats by their first turns, and renumbers the entries to match.
// A seat may resign out of turn, so one that did nothing else comes last.
func (s *seating) inPlayingOrder(entries []entry) []domain.Seat {
	var seats []domain.Seat
	places := map[int]int{notGiven: notGiven}
	place := func(seat int) int {
		if _, ok := places[seat]; !ok {
			places[seat] = len(seats)
			seats = append(seats, s.seats[seat])
		}
		return places[seat]
	}
	for i := range entries {
		if e := &entries[i]; e.isTurn() || e.rolls != nil {
			place(e.seat)
		}
	}
	for i := range entries {
		entries[i].seat = place(entries[i].seat)
	}
	return seats
}
