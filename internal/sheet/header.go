package sheet

import (
	"cmp"
	"slices"
	"strings"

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
)

// table is a header and the rows below it.
type table struct {
	layout layout
	header row
	rows   []row
}

// readTable finds the separator and the header. It gives an error only for a sheet past a limit.
func readTable(text string, wrong *faults) (table, error) {
	separators := ",;\t"
	// Excel writes and obeys this line, and shows no row for it.
	line, rest, _ := strings.Cut(text, "\n")
	if named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(line, `" `)), "sep="); ok && named != "" {
		separators, text = named[:1], rest
	}
	var best table
	separator := separators[0]
	for _, candidate := range []byte(separators) {
		split := splitter{rest: text, separator: candidate}
		if found := findHeader(split.rows(maxTitleRows + 1)); found.beats(best) {
			best, separator = found, candidate
		}
	}

	const maxRows = maxTitleRows + domain.MaxEvents
	split := splitter{rest: text, separator: separator}
	rows := split.rows(maxRows + 1)
	if len(rows) > maxRows {
		return table{}, errTooManyEvents()
	}
	switch {
	case split.openQuote > 0:
		wrong.add(split.openQuote, "", "A cell opens with a quotation mark that is not closed. Close it or remove it.")
	case len(rows) == 0:
		wrong.add(1, "", "The sheet is empty.")
	case best.layout == noLayout:
		wrong.add(rows[0].number, "", "No header was found. A sheet needs the columns player and points (or rolls), "+
			"or Round and a column for each player, with commas, semicolons or tabs between them.")
	}
	if best.layout == noLayout {
		return best, nil
	}
	at := slices.IndexFunc(rows, func(r row) bool { return r.number == best.header.number })
	if i := slices.IndexFunc(rows[:at], holdsTurns); i >= 0 {
		wrong.add(rows[i].number, "", "This looks like turns, but it is above the header in row %d.", best.header.number)
	}
	best.rows = rows[at+1:]
	return best, nil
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
	var best table
	widest := 1 // of the titles so far: names alone make a header only if they are wider
	for i, r := range rows {
		if len(r.cells) > maxColumns {
			continue
		}
		found := labelledLayout(r)
		if filled := countFilled(r); filled > widest {
			widest = filled
			if found == noLayout && i+1 < len(rows) && !slices.ContainsFunc(r.cells, isTurn) && opensWithTurn(rows[i+1]) {
				found = barePaper
			}
		}
		// "Round,3" in a title gives way to a later header with names.
		if found > best.layout || found == paper && best.layout == paper && isTurn(best.header.cell(1)) && !opensWithTurn(rows[i-1]) {
			best = table{layout: found, header: r, rows: rows[i+1:]}
		}
	}
	return best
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
	case rounds && countFilled(r) > 1:
		return paper
	}
	return noLayout
}

func countFilled(r row) int {
	filled := 0
	for _, cell := range r.cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}

func opensWithTurn(r row) bool {
	return isTurn(r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })])
}

func holdsTurns(r row) bool {
	return countFilled(r) > 1 && !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && !isTurn(cell) })
}
