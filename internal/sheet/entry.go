package sheet

import "example.com/pig/internal/domain"

// notGiven stands for a number that the sheet leaves out, and for no seat.
const notGiven = -1

// transcript is what a sheet says happened, whatever its layout.
type transcript struct {
	paper   bool
	header  int           // its row
	seats   []domain.Seat // in playing order
	entries []entry
}

// entry is a turn, a resignation, or a total to check.
type entry struct {
	row, seat            int
	round, points, score int
	rolls                [][]int
	outcome              domain.Outcome
	// total means that nothing is played: score is the seat's so far, or without a seat the sum of all points.
	total bool
	// unreadable means that a fault has been reported, and what the turn, or the row of a total, scored is not known.
	unreadable bool
}

func newEntry(r row, seat int) entry {
	return entry{row: r.number, seat: seat, round: notGiven, points: notGiven, score: notGiven}
}

func (e *entry) resigns() bool { return e.outcome == domain.OutcomeResigned }

func (e *entry) isTurn() bool { return !e.total && !e.resigns() }

// column gives the heading under which a part of an entry stands.
func (t *transcript) column(seat int, part string) string {
	if t.paper {
		return t.seats[seat].Name
	}
	return part
}

// events counts those of the log, leaving out the few that end a game.
func (t *transcript) events() int {
	count := len([]domain.EventType{domain.GameCreated, domain.GameStarted})
	for i := range t.entries {
		if e := &t.entries[i]; !e.total {
			count += 1 + len(e.rolls)
		}
	}
	return count
}

// readName gives the name in a cell, or reports why there is none.
func readName(cell string, row int, column string, wrong *faults) (string, bool) {
	name, err := domain.CleanName(column, unprotect(cell))
	if err != nil {
		wrong.add(row, column, "%s", err)
	}
	return name, err == nil
}

// readTotal reads a cell of a totals row.
func readTotal(r row, cell string, seat int, column string, wrong *faults) entry {
	e := newEntry(r, seat)
	e.total = true
	if score, mark, ok := turnOf(cell); ok && (mark == "" || mark == domain.Bust) {
		e.score = score
	} else if cell != "" {
		wrong.add(r.number, column, "%s is not a total. Write a whole number in plain digits.", quote(cell))
	}
	return e
}

func reportNotATurn(row int, column, cell string, wrong *faults) {
	wrong.add(row, column, "%s is not a number of points. Write a whole number in plain digits, or 0, -, X or bust for a bust.", quote(cell))
}
