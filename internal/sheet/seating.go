package sheet

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// listedSeat is one seat in the seating column, which is a JSON list. An export has it
// for the games whose rows do not show it all: who had no turn, and who sat where.
type listedSeat struct {
	Name       string `json:"name"`
	Team       string `json:"team,omitempty"`
	ExternalID string `json:"id,omitempty"`
	First      bool   `json:"first,omitempty"`
}

// seating gathers the players of a long sheet, from its seating column or else from its turns.
type seating struct {
	seats  []domain.Seat
	byName map[string]int
	// listed is set if the seats are those of the column, and first is then the one that opens.
	listed bool
	first  int
}

func newSeating(column fact, found *findings) *seating {
	const longest = 1 << 16
	s := &seating{byName: map[string]int{}}
	if column.text == "" {
		return s
	}
	var list []listedSeat
	if len(column.text) > longest || json.Unmarshal([]byte(column.text), &list) != nil || len(list) == 0 || len(list) > domain.MaxSeats {
		found.doubt(column.row, column.column, "This is not a list of the players as an export writes it. Empty the cell.")
		return s
	}
	for _, seat := range list {
		name, err := domain.CleanName("", seat.Name)
		if err == nil && seat.Team != "" {
			seat.Team, err = domain.CleanName("", seat.Team)
		}
		_, isRepeat := s.byName[domain.NameKey(name)]
		if err != nil || isRepeat || domain.CheckExternalID("", seat.ExternalID) != nil {
			found.doubt(column.row, column.column, "The name, team or id of %s cannot be used. Empty the cell.", quote(seat.Name))
			return &seating{byName: map[string]int{}}
		}
		if seat.First {
			s.first = len(s.seats)
		}
		s.add(domain.Seat{Name: name, Team: seat.Team, ExternalID: seat.ExternalID})
	}
	s.listed = true
	return s
}

func (s *seating) add(seat domain.Seat) int {
	s.byName[domain.NameKey(seat.Name)] = len(s.seats)
	s.seats = append(s.seats, seat)
	return len(s.seats) - 1
}

func (s *seating) find(cell string) int { return seatNamed(s.byName, cell) }

func seatNamed(byName map[string]int, cell string) int {
	if cell == "" {
		return notGiven
	}
	seat, known := byName[domain.NameKey(unprotect(cell))]
	if !known {
		return notGiven
	}
	return seat
}

// take gives the seat of a row's player, which is a new one the first time.
func (s *seating) take(l *longReader, r row) int {
	cell, team := l.takeShown(r, colPlayer), l.takeShown(r, colTeam)
	known := s.find(cell)
	switch {
	case known != notGiven:
		s.checkAgain(l, r, known)
		return known
	case cell == "":
		l.found.fault(r.number, colPlayer, "This row does not say whose turn it is.")
		return notGiven
	case s.listed:
		l.found.fault(r.number, colPlayer, "%s is not listed in the seating column. Correct the name, or empty that cell.", quote(cell))
		return notGiven
	}
	name, ok := readName(cell, r.number, colPlayer, l.found)
	if !ok {
		return notGiven
	}
	seat := domain.Seat{Name: name, ExternalID: unprotect(l.takeShown(r, colPlayerID))}
	if err := domain.CheckExternalID(colPlayerID, seat.ExternalID); err != nil {
		l.found.fault(r.number, colPlayerID, "%s", err)
		seat.ExternalID = ""
	}
	// Only the rounds can show that a team shared its turns, and is not just the players' club.
	if team != "" && !l.has(colRound) {
		l.found.fault(r.number, colTeam, "A sheet with teams needs a round column. If each played alone, remove the team column.")
	} else if team != "" {
		seat.Team = readTeam(team, r, l.found)
	}
	return s.add(seat)
}

func readTeam(cell string, r row, found *findings) string {
	team, ok := readName(cell, r.number, colTeam, found)
	if !ok {
		return ""
	}
	return team
}

// checkAgain compares a row with what is known of its player. An id that differs is left for a warning.
func (s *seating) checkAgain(l *longReader, r row, known int) {
	seat, team, id := s.seats[known], l.shown(r, colTeam), l.cell(r, colPlayerID)
	if team != "" && domain.NameKey(unprotect(team)) != domain.NameKey(seat.Team) {
		l.found.fault(r.number, colTeam, "%s was not in this team in an earlier row.", seat.Name)
	}
	if id != "" && unprotect(id) == strings.TrimRight(seat.ExternalID, " ") {
		l.take(r, colPlayerID)
	}
}

// settle gives a transcript its seats, once all its entries are read.
func (s *seating) settle(t *transcript, found *findings) {
	if s.listed {
		t.seats, t.firstSeat = s.seats, s.first
		return
	}
	s.dropLatecomers(t.entries, found)
	s.putInPlayingOrder(t)
}

// dropLatecomers reports each name that first plays after another's second turn.
// It is most likely misspelt, and given a seat it would put every round out of order.
func (s *seating) dropLatecomers(entries []entry, found *findings) {
	if slices.ContainsFunc(s.seats, func(seat domain.Seat) bool { return seat.Team != "" }) {
		return
	}
	hasPlayed, late, again := map[int]bool{}, map[int]bool{}, false
	for i := range entries {
		e := &entries[i]
		switch {
		case e.seat == notGiven, !e.isTurn(), late[e.seat]:
		case hasPlayed[e.seat]:
			again = true
		case again:
			late[e.seat] = true
			found.fault(e.row, colPlayer, "%s had no turn in the first round. A name may be misspelt, or a row missing or repeated.", s.seats[e.seat].Name)
		default:
			hasPlayed[e.seat] = true
		}
		if late[e.seat] {
			e.seat = notGiven
		}
	}
}

// putInPlayingOrder sorts the seats by their first turns, and renumbers the entries to match.
// A seat may resign out of turn, so one that did nothing else comes last.
func (s *seating) putInPlayingOrder(t *transcript) {
	entries := t.entries
	places := map[int]int{notGiven: notGiven}
	place := func(seat int) int {
		if _, ok := places[seat]; !ok {
			places[seat] = len(t.seats)
			t.seats = append(t.seats, s.seats[seat])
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
	for i := range t.claims {
		t.claims[i].seat = place(t.claims[i].seat)
	}
}
