package sheet

import (
	"cmp"
	"slices"

	"example.com/pig/internal/domain"
)

// Limits on the search for the header.
const (
	maxTitleRows = 50
	maxColumns   = 1000
)

// layout is what a header says of its sheet. A later value is a surer sign of a header.
type layout int

const (
	noLayout  layout = iota
	barePaper        // names alone, above numbers
	paper            // names and a round column
	long
	across // a column of names, and one for each round
)

// table is a header and the rows below it.
type table struct {
	layout layout
	header row
	rows   []row
}

// columnName gives a column's heading, or if it has none its letter.
func (t table) columnName(at int) string {
	return cmp.Or(shorten(t.header.cell(at), domain.MaxNameLength), letters(at))
}

// readHeader finds the header, and gives the lines below it. It gives no layout, and a fault, if there is none.
func readHeader(g *grid, found *findings) (table, []line) {
	top := g.top()
	t := findHeader(top)
	switch {
	case t.layout != noLayout:
	case found.failed(): // which is why no header was found
		return t, nil
	case len(top) == 0:
		found.fault(1, "", "The sheet is empty.")
		return t, nil
	default:
		reportNoHeader(top, found)
		return t, nil
	}
	at := slices.IndexFunc(top, func(r row) bool { return r.number == t.header.number })
	stray := slices.IndexFunc(top[:at], holdsOnlyScores)
	if stray >= 0 {
		found.fault(top[stray].number, "", "This looks like turns, but it is above the header in row %d.", t.header.number)
	}
	for _, title := range top[:at] {
		warnOfRow(title, found)
	}
	t.rows = nil
	return t, g.lines[at+1:]
}

// reportNoHeader also names the cell, if there is one, that keeps a row of names from being taken for the header.
func reportNoHeader(rows []row, found *findings) {
	const advice = "A sheet needs the columns player and points (or rolls), " +
		"or Round and a column for each player, or Player and a column for each round (R1, R2 and so on)."
	firstScores := slices.IndexFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cells, isScore) })
	if firstScores > 0 {
		names, scores := rows[firstScores-1], rows[firstScores]
		at := firstOfPlay(names, scores)
		if at != notGiven && !isTurn(scores.cell(at)) {
			found.fault(scores.number, letters(at), "No header was found. If it is row %d, %s should be points or the number of a round. %s",
				names.number, quote(scores.cell(at)), advice)
			return
		}
	}
	found.fault(rows[0].number, "", "No header was found. %s", advice)
}

// beats compares what two separators make of a file.
func (t table) beats(other table) bool {
	if other.layout >= paper && t.header.number == other.header.number {
		return false // the second separator is part of a name
	}
	return cmp.Or(cmp.Compare(t.layout, other.layout), cmp.Compare(t.width(), other.width())) > 0
}

// width counts the columns that the header shares with a row below it. A title shares none with the wrong separator.
func (t table) width() int {
	widest := 0
	for _, r := range t.rows {
		widest = max(widest, len(r.cells))
	}
	return min(widest, len(t.header.cells))
}

func findHeader(rows []row) table {
	var best, narrow table
	widest := 1 // of the titles so far: names alone make a sure header only if they are wider
	for i, r := range rows {
		below := rows[i+1:]
		if len(r.cells) > maxColumns || len(below) > 0 && slices.ContainsFunc(below[0].merged, isMergedHeading) {
			continue // a header of two rows is read in its lower one
		}
		t := table{header: withMergedHeadings(r), rows: below}
		t.layout = labelledLayout(t.header)
		if best.layout < long && isAcross(t) {
			t.layout = across
		}
		filled := t.header.countFilled()
		if t.layout == noLayout && filled > 1 && isNamesAboveTurns(t) {
			t.layout = barePaper
		}
		// "Round,3" in a title gives way to a later header with names.
		followsTitle := t.layout == paper && best.layout == paper && isScore(best.header.cell(1)) && !isScore(rows[i-1].cell(rows[i-1].firstFilled()))
		switch {
		case t.layout == barePaper && filled <= widest:
			if narrow.layout == noLayout {
				narrow = t
			}
		case t.layout > best.layout, followsTitle:
			best = t
		}
		widest = max(widest, filled)
	}
	if best.layout == noLayout {
		return narrow
	}
	return best
}

func isMergedHeading(text string) bool { return text != "" && isHeading(label(text)) }

func withMergedHeadings(r row) row {
	if r.merged == nil {
		return r
	}
	r.cells = slices.Clone(r.cells)
	for at, text := range r.merged {
		if isMergedHeading(text) {
			r.cells[at] = text
		}
	}
	return r
}

func labelledLayout(r row) layout {
	longColumns, rounds := map[string]bool{}, false
	for _, cell := range r.cells {
		word := label(cell)
		rounds = rounds || countsRounds(word)
		column := columnOf(word)
		switch column {
		case colPlayer, colRolls, colOutcome, colPoints, colScore:
			longColumns[column] = true
		}
	}
	switch {
	case len(longColumns) > 1:
		return long
	case rounds && r.countFilled() > 1:
		return paper
	}
	return noLayout
}

// isNamesAboveTurns reports whether the next row opens with a turn or a round, leaving aside columns such as Date.
func isNamesAboveTurns(t table) bool {
	if len(t.rows) == 0 || slices.ContainsFunc(t.header.cells, isScore) {
		return false
	}
	at := firstOfPlay(t.header, t.rows[0])
	cell := t.rows[0].cell(at)
	_, isRound := roundNumber(cell)
	return isTurn(cell) || isRound && t.header.cell(at) == ""
}

// firstOfPlay gives the column of a row's first cell that is a turn, or is not under a heading such as Date, or else notGiven.
func firstOfPlay(header, r row) int {
	for at, cell := range r.cells {
		if isTurn(cell) || cell != "" && !isHeading(label(header.cell(at))) {
			return at
		}
	}
	return notGiven
}

func holdsOnlyScores(r row) bool {
	return r.countFilled() > 1 && !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && !isScore(cell) })
}
