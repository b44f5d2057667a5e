package sheet

import (
	"cmp"
	"regexp"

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
	paper  bool
	header int // its row
	// hasGaps is set if rows were left out.
	hasGaps bool
	// name is what a long sheet calls its game.
	name string
	seating
	entries []entry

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
	// isFormula means that they were worked out, as a template does for the rounds that nobody played too.
	isFormula bool
	// unreadable means that a fault has been reported, and what the turn, or the row of a total, scored is not known.
	unreadable bool
}

func newEntry(r row, seat int, kind entryKind) entry {
	return entry{row: r.number, seat: seat, kind: kind, round: notGiven, points: notGiven, score: notGiven}
}

func (e *entry) resigns() bool { return e.outcome == domain.OutcomeResigned }

func (e *entry) isTurn() bool { return e.kind == played && !e.resigns() }

func (e *entry) isBust() bool {
	return e.isTurn() && e.points == 0 && e.rolls == nil && e.outcome == ""
}

// claim is a cell that says whether a seat won.
type claim struct {
	row, seat int
	column    string
	won       bool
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
	name, err := domain.CleanName(column, lineBreak.ReplaceAllString(unprotect(cell), " "))
	switch {
	case cell == unsavedFormula:
		found.fault(row, column, unsavedAdvice)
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
		warnOfUnsaved(r, at, column, found)
	case cell != "":
		found.fault(r.number, column, "%s is not a total. Write a whole number in plain digits.", quote(cell))
	}
	return e
}

const unsavedAdvice = "This is a formula whose value was not saved. Open the workbook in a spreadsheet program, save it, and send that."

var (
	lineBreak = regexp.MustCompile(`\s*\n\s*`)
	// roundedID finds what a spreadsheet makes of a long number.
	roundedID = regexp.MustCompile(`^\d(?:[.,]\d+)?E\+\d+$`)
)

// readID gives the id in a cell, or reports why there is none.
func readID(cell string, row int, column string, found *findings) string {
	err := domain.CheckExternalID(column, unprotect(cell))
	switch {
	case roundedID.MatchString(cell):
		found.fault(row, column, "A spreadsheet has rounded this id to %s, so that it may be another's too. "+
			"Format the column as text, and enter the ids again.", cell)
	case err != nil:
		found.fault(row, column, "%s", err)
	default:
		return unprotect(cell)
	}
	return ""
}

// readPoints reads a cell that holds a turn, unless it is empty.
func (e *entry) readPoints(r row, at int, column string, found *findings) {
	cell := r.take(at)
	e.isFormula = itemAt(r.marks, at)&formulaMark != 0
	switch {
	case cell == "", e.takePoints(cell):
		return
	case cell == unsavedFormula:
		found.fault(r.number, column, unsavedAdvice)
	default:
		found.fault(r.number, column,
			"%s is not a number of points. Write a whole number in plain digits, or 0, -, X or bust for a bust.", quote(cell))
	}
	e.unreadable = true
}

func (e *entry) takePoints(cell string) bool {
	points, mark, ok := turnOf(cell)
	if !ok {
		return false
	}
	e.points, e.isMark = points, mark != ""
	if mark == "" || mark == domain.Bust { // it says no more than 0 does
		return true
	}
	e.outcome = cmp.Or(e.outcome, mark)
	return e.outcome == mark
}

func (e *entry) takeRolls(cell string) bool {
	if rolls, ok := rollsOf(cell); ok && rolls[0][0] != 0 {
		e.rolls = rolls
		return true
	}
	if points, mark, isTurn := turnOf(cell); isTurn && points == 0 {
		// A dash beside points only says that the rolls were not kept.
		return e.points > 0 && mark == domain.Bust && label(cell) == "" || e.points <= 0 && e.takePoints(cell)
	}
	return false
}
