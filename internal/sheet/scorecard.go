package sheet

import (
	"slices"

	"example.com/pig/internal/domain"
)

// scorecard makes the transcript of a sheet in which a turn is one cell. It takes the cells in playing order.
type scorecard struct {
	transcript
	found  *findings
	byName map[string]int
	// running has each seat's last running total, if the cells are those.
	running  []int
	resigned []bool
	// blanks are the empty cells since the last turn. They are faults only if another turn follows.
	blanks []entry
}

func newScorecard(header row, o Options, found *findings) *scorecard {
	return &scorecard{transcript: transcript{Options: o, paper: true, header: header.number}, found: found, byName: map[string]int{}}
}

func (s *scorecard) addSeat(name string) {
	s.byName[domain.NameKey(name)] = len(s.seats)
	s.seats = append(s.seats, domain.Seat{Name: name})
	s.running, s.resigned = append(s.running, 0), append(s.resigned, false)
}

func (s *scorecard) seatNamed(cell string) int { return seatNamed(s.byName, cell) }

// isTooLong reports whether there is enough for play to refuse the sheet.
func (s *scorecard) isTooLong() bool { return len(s.entries) > maxEntries }

func (s *scorecard) addTotal(r row, at, seat int, column string) {
	if r.cell(at) != "" {
		s.entries = append(s.entries, readTotal(r, at, seat, column, s.found))
	}
}

func (s *scorecard) addTurn(r row, at, seat int, column string) {
	cell := r.take(at)
	e := newEntry(r, seat, played)
	e.column = column
	if cell == "" {
		if !s.resigned[seat] && len(s.blanks) <= MaxFaults {
			e.kind = blank
			s.blanks = append(s.blanks, e)
		}
		return
	}
	if !e.takePoints(cell) {
		reportNotATurn(r.number, column, cell, s.found)
		e.unreadable = true
	}
	if s.Cells == Totals {
		s.subtractTotalBefore(&e, cell)
	}
	if e.resigns() {
		s.resigned[seat] = true
	} else {
		s.entries, s.blanks = append(s.entries, s.blanks...), nil
	}
	s.entries = append(s.entries, e)
}

// subtractTotalBefore turns a running total into the points of a turn.
func (s *scorecard) subtractTotalBefore(e *entry, cell string) {
	variant, _ := domain.VariantNamed(s.Rules.Variant)
	_, isNumber := number(cell)
	before, now := s.running[e.seat], e.points
	switch {
	case e.unreadable:
		s.running[e.seat] = notGiven
	case e.outcome == domain.Wiped, isNumber && now == 0 && before != 0 && variant.Wipes:
		e.outcome, s.running[e.seat] = domain.Wiped, 0
	case now == 0: // a bust leaves the total as it was
	case before == notGiven:
		e.unreadable, s.running[e.seat] = true, now
	case now < before:
		s.found.fault(e.row, e.column, "The running total falls from %d to %d. The cells may be the points of each turn.", before, now)
		e.unreadable, s.running[e.seat] = true, notGiven
	default:
		e.points, s.running[e.seat] = now-before, now
	}
}

// loseTrack notes a row whose cells may or may not have been turns.
func (s *scorecard) loseTrack(r row) {
	e := newEntry(r, notGiven, total)
	e.unreadable = true
	s.entries = append(s.entries, e)
	s.running = slices.Repeat([]int{notGiven}, len(s.seats))
}
