package sheet

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/pig/internal/domain"
)

// longReader reads the layout with a row for each turn.
type longReader struct {
	table
	wrong   *faults
	columns map[string]int
}

func importLong(t table, o Options, wrong *faults) ([]domain.Event, error) {
	l := longReader{table: t, wrong: wrong, columns: map[string]int{}}
	if !l.findColumns(o.Totals) || !l.isOneGame(o.Rules) {
		return nil, wrong.err()
	}
	// A rough count spares reading every cell of a sheet that is far too long.
	events := 0
	for _, r := range l.rows {
		events += eventsAtLeast(l.cell(r, colRolls))
	}
	if events > domain.MaxEvents {
		return nil, errTooManyEvents()
	}
	return l.read().play(o, wrong)
}

// read gives nil, and a fault, for a sheet that cannot be played at all.
func (l *longReader) read() *transcript {
	wrong := l.wrong
	a := &transcript{header: l.header.number, entries: make([]entry, 0, len(l.rows))}
	turns := l.lastTurnRow()
	seats := seating{byName: map[string]int{}}
	for i, r := range l.rows {
		player := l.cell(r, colPlayer)
		switch {
		case l.isTotals(r, i > turns):
			seat := seats.find(player)
			if seat == notGiven && player != "" && !isTotal(label(player)) {
				wrong.add(r.number, colPlayer, "This is a total for %s, who has had no turn.", quote(player))
				continue
			}
			a.entries = append(a.entries, l.totals(r, seat)...)
		case player+l.cell(r, colRolls)+l.cell(r, colOutcome)+l.cell(r, colPoints)+l.cell(r, colScore) != "":
			a.entries = append(a.entries, l.turn(r, seats.take(l, r)))
			if len(seats.seats) > domain.MaxSeats {
				wrong.add(r.number, colPlayer, "A game has at most %d players, and this row names one more.", domain.MaxSeats)
				return nil
			}
		}
	}
	seats.dropLatecomers(a.entries, wrong)
	a.seats = seats.inPlayingOrder(a.entries)
	return a
}

func (l *longReader) has(column string) bool {
	_, ok := l.columns[column]
	return ok
}

func (l *longReader) cell(r row, column string) string {
	if at, ok := l.columns[column]; ok {
		return r.cell(at)
	}
	return ""
}

func (l *longReader) findColumns(totals bool) bool {
	usable := true
	refuse := func(column, detail string) {
		l.wrong.add(l.header.number, column, "%s", detail)
		usable = false
	}
	exact := func(at int, column string) bool { return label(l.header.cell(at)) == label(column) }
	for at, cell := range l.header.cells {
		column := columnOf(label(cell))
		earlier, seen := l.columns[column]
		switch {
		case column == "":
		case !seen, exact(at, column) && !exact(earlier, column):
			l.columns[column] = at
		case exact(at, column) == exact(earlier, column):
			refuse(column, "Columns "+letters(earlier)+" and "+letters(at)+" both hold this. Remove or rename one.")
		}
	}
	if !l.has(colPlayer) {
		refuse(colPlayer, "There is no player column to say whose turn each row is.")
	}
	if !l.has(colPoints) && !l.has(colRolls) {
		refuse(colPoints, "There is no points column and no rolls column. One of them must say what each turn made.")
	} else if totals && !l.has(colRolls) && !l.has(colScore) {
		refuse(colPoints, "cells=totals is for a sheet with a column for each player. Here, points are those of one turn.")
	}
	return usable
}

// isOneGame checks the columns that an export of many games has.
func (l *longReader) isOneGame(rules domain.Rules) bool {
	game := ""
	for _, r := range l.rows {
		id := l.cell(r, colGame)
		if id == "" || isTotal(label(id)) {
			continue
		}
		game = cmp.Or(game, id)
		if id != game {
			l.wrong.add(r.number, colGame, "A second game begins here. An import takes one game: send each as a sheet of its own.")
			return false
		}
	}
	agrees := true
	for _, rule := range [][2]string{{colVariant, rules.Variant}, {colTarget, strconv.Itoa(rules.Target)}, {colEnding, rules.Ending}} {
		column, want := rule[0], rule[1]
		at := slices.IndexFunc(l.rows, func(r row) bool {
			cell := l.cell(r, column)
			if n, ok := number(cell); ok {
				cell = strconv.Itoa(n)
			}
			return cell != "" && label(cell) != label(want) && !l.isTotals(r, true)
		})
		if at >= 0 {
			l.wrong.add(l.rows[at].number, column, "The sheet says %s, but the import's %s is %s. Import it with the sheet's %[2]s.",
				quote(l.cell(l.rows[at], column)), column, want)
			agrees = false
		}
	}
	return agrees
}

// lastTurnRow gives the index of the last row that is surely a turn. Above it,
// "Total" in the player column is a player.
func (l *longReader) lastTurnRow() int {
	for i, r := range slices.Backward(l.rows) {
		if l.cell(r, colPlayer) != "" && !l.isTotals(r, true) {
			return i
		}
	}
	return notGiven
}

func (l *longReader) isTotals(r row, atEnd bool) bool {
	player, round := l.cell(r, colPlayer), l.cell(r, colRound)
	switch {
	case isTotal(label(round)):
		return true
	case round+l.cell(r, colOutcome) != "":
		return false
	case player == "":
		return slices.ContainsFunc(r.cells, func(cell string) bool { return isTotal(label(cell)) })
	}
	return atEnd && isTotal(label(player)) && l.cell(r, colRolls) == ""
}

func (l *longReader) totals(r row, seat int) []entry {
	totals := []entry{readTotal(r, l.cell(r, colPoints), seat, colPoints, l.wrong)}
	if seat != notGiven { // the sum of a column of running scores means nothing
		totals = append(totals, readTotal(r, l.cell(r, colScore), seat, colScore, l.wrong))
	}
	return totals
}

// turn reads a row. Each cell that cannot be read is a fault.
func (l *longReader) turn(r row, seat int) entry {
	e := newEntry(r, seat)
	e.round = l.number(r, colRound, roundNumber)
	e.score = l.number(r, colScore, number)
	markUnreadable := func(column, format string, args ...any) {
		l.wrong.add(r.number, column, format, args...)
		e.unreadable = true
	}
	if cell := l.cell(r, colOutcome); cell != "" && cell != "-" {
		e.outcome = outcomeOf(cell)
		if e.outcome == "" {
			markUnreadable(colOutcome, "%s is not an outcome. Write held, bust, wiped, timed_out or resigned.", quote(cell))
		}
	}
	if cell := l.cell(r, colPoints); cell != "" && !e.takePoints(cell) {
		reportNotATurn(r.number, colPoints, cell, l.wrong)
		e.unreadable = true
	}
	if cell := l.cell(r, colRolls); cell != "" && !e.takeRolls(cell) {
		markUnreadable(colRolls, "%s is not a list of rolls. Write them as 4 6 3, or with several dice as 3+4 2+2.", quote(cell))
	}
	if !e.unreadable && e.points == notGiven && e.rolls == nil && (e.outcome == "" || e.outcome == domain.Held) {
		column := colPoints
		if !l.has(column) {
			column = colRolls
		}
		markUnreadable(column, "This turn has no points and no rolls. Write 0 for a bust, or remove the row if it was not played.")
	}
	if width := len(l.header.cells); isTurn(r.cell(width)) {
		markUnreadable(letters(width), "%s has no heading. A cell to its left may hold a separator without quotes around it.", quote(r.cell(width)))
	}
	return e
}

func (l *longReader) number(r row, column string, read func(string) (int, bool)) int {
	cell := l.cell(r, column)
	if n, ok := read(cell); ok {
		return n
	}
	if cell != "" && cell != "-" {
		l.wrong.add(r.number, column, "%s is not a %s. Write a whole number in plain digits.", quote(cell), column)
	}
	return notGiven
}

func (e *entry) takePoints(cell string) bool {
	points, mark, ok := turnOf(cell)
	if !ok {
		return false
	}
	e.points = points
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
