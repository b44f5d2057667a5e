package sheet

import (
	"cmp"

	"example.com/pig/internal/domain"
)

// turn reads a row. Each cell that cannot be read is a fault.
func (l *longReader) turn(r row, seat int) entry {
	e := newEntry(r, seat, played)
	e.round = l.number(r, colRound, l.takeShown(r, colRound), roundNumber)
	e.score = l.number(r, colScore, l.take(r, colScore), number)
	markUnreadable := func(column, format string, args ...any) {
		l.found.fault(r.number, column, format, args...)
		e.unreadable = true
	}
	if cell := l.take(r, colOutcome); cell != "" && cell != "-" {
		e.outcome = outcomeOf(cell)
		if e.outcome == "" {
			markUnreadable(colOutcome, "%s is not an outcome. Write held, bust, wiped, timed_out or resigned.", quote(cell))
		}
	}
	if cell := l.take(r, colPoints); cell != "" && !e.takePoints(cell) {
		reportNotATurn(r.number, colPoints, cell, l.found)
		e.unreadable = true
	}
	if cell := l.take(r, colRolls); cell != "" && !e.takeRolls(cell) {
		markUnreadable(colRolls, "%s is not a list of rolls. Write them as 4 6 3, or with several dice as 3+4 2+2.", quote(cell))
	}
	if !e.unreadable && e.points == notGiven && e.rolls == nil && (e.outcome == "" || e.outcome == domain.Held) {
		column := colPoints
		if !l.has(column) {
			column = colRolls
		}
		markUnreadable(column, "This turn has no points and no rolls. Write 0 for a bust, or remove the row if it was not played.")
	}
	if width := len(l.header.cells); isScore(r.cell(width)) {
		markUnreadable(letters(width), "%s has no heading. A cell to its left may hold a separator without quotes around it.", quote(r.cell(width)))
	}
	return e
}

func (l *longReader) number(r row, column, cell string, read func(string) (int, bool)) int {
	if n, ok := read(cell); ok {
		return n
	}
	if cell == unsavedFormula {
		l.found.warn(r.number, column, "The %s in row %d was not checked: it is a formula whose value was not saved.", column, r.number)
	} else if cell != "" && cell != "-" {
		l.found.fault(r.number, column, "%s is not a %s. Write a whole number in plain digits.", quote(cell), column)
	}
	return notGiven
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
