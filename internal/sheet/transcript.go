package sheet

import (
	"unicode/utf8"

	"example.com/pig/internal/domain"
)

// notGiven stands for a number that the sheet leaves out, and for no seat.
const notGiven = -1

// maxEntries allows a total for each turn.
const maxEntries = 2 * domain.MaxEvents

// transcript is what a sheet says happened, whatever its layout.
type transcript struct {
	// Options are the request's, with what the sheet adds to them.
	Options
	// paper means that a turn is one cell, as in all layouts but the long one.
	paper     bool
	header    int           // its row
	seats     []domain.Seat // in playing order
	firstSeat int
	entries   []entry

	// The rest is checked when all is played.
	claims            []claim
	status, stoppedBy fact
}

// entryKind says what an entry does.
type entryKind uint8

const (
	played entryKind = iota // a turn or a resignation
	blank                   // an empty cell in the middle of play
	total                   // nothing: score is the seat's so far, or without a seat the sum of all points
	bell
)

// entry is one step of a transcript.
type entry struct {
	row, seat            int
	round, points, score int
	rolls                [][]int
	outcome              domain.Outcome
	// column is set if the whole entry is one cell.
	column string
	kind   entryKind
	// isMark means that the points are a mark such as X, and no number.
	isMark bool
	// unreadable means that a fault has been reported, and what the turn, or the row of a total, scored is not known.
	unreadable bool
}

func newEntry(r row, seat int, kind entryKind) entry {
	return entry{row: r.number, seat: seat, kind: kind, round: notGiven, points: notGiven, score: notGiven}
}

func (e *entry) resigns() bool { return e.outcome == domain.OutcomeResigned }

func (e *entry) isTurn() bool { return e.kind == played && !e.resigns() }

// claim is a cell that says whether a seat won.
type claim struct {
	row, seat int
	column    string
	won       bool
	// inColumn is set for the winner column of the long layout.
	inColumn bool
}

// events counts those of the log, leaving out the few that end a game.
func (t *transcript) events() int {
	count := len([]domain.EventType{domain.GameCreated, domain.GameStarted})
	for i := range t.entries {
		if t.entries[i].kind == played || t.entries[i].kind == blank {
			count += 1 + len(t.entries[i].rolls)
		}
	}
	return count
}

// readName gives the name in a cell, or reports why there is none.
func readName(cell string, row int, column string, found *findings) (string, bool) {
	name, err := domain.CleanName(column, unprotect(cell))
	switch {
	case cell == unsavedFormula:
		found.fault(row, column, unsavedAdvice)
	case !utf8.ValidString(cell):
		found.faultWithCode(CodeEncoding, row, column, "This name has a character that is not valid UTF-8. Type it again, and save the file as CSV UTF-8.")
	case err != nil:
		found.fault(row, column, "%s", err)
	default:
		return name, true
	}
	return name, false
}

// readTotal reads a cell that holds a total.
func readTotal(r row, at, seat int, column string, found *findings) entry {
	e := newEntry(r, seat, total)
	e.column = column
	cell := r.take(at)
	score, mark, isReadable := turnOf(cell)
	switch {
	case isReadable && (mark == "" || mark == domain.Bust):
		e.score = score
	case cell == unsavedFormula:
		found.warn(r.number, column, "Row %d, column %s was not checked: it is a formula whose value was not saved.", r.number, letters(at))
	case cell != "":
		found.fault(r.number, column, "%s is not a total. Write a whole number in plain digits.", quote(cell))
	}
	return e
}

const unsavedAdvice = "This is a formula whose value was not saved. Open the workbook in a spreadsheet program, save it, and send that."

func reportNotATurn(row int, column, cell string, found *findings) {
	if cell == unsavedFormula {
		found.fault(row, column, unsavedAdvice)
		return
	}
	found.fault(row, column, "%s is not a number of points. Write a whole number in plain digits, or 0, -, X or bust for a bust.", quote(cell))
}
