package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// besideName finds the number or the bullet before a name in a list, and an e-mail address.
var besideName = regexp.MustCompile(`^\s*(?:\d+[.)]|[-•*]\s)\s*|[<(\[]?[^\s<(\[]+@[^\s>)\]]+\.[^\s>)\]]+[>)\]]?`)

// ReadRoster gives the names in a pasted list: one a line, all in one line, or in some columns of a table.
func ReadRoster(text string) ([]string, error) {
	text = strings.Trim(withPlainLineEnds(strings.TrimPrefix(text, byteOrderMark)), "\n ")
	separators := []byte("\t;,")
	separator := separators[max(0,
		slices.IndexFunc(separators, func(s byte) bool { return strings.IndexByte(text, s) >= 0 }))]
	if !strings.Contains(text, "\n") && separator != '\t' {
		text = strings.ReplaceAll(text, string(separator), "\n")
	}
	split := splitter{rest: text, separator: separator}
	cells, err := split.grid(gameLimits(), gameLimits().rows)
	if split.openQuote > 0 {
		err = refuseFile("", "Line %d has a quotation mark that is not closed. Close it or remove it.", split.openQuote)
	}
	if err != nil {
		return nil, err
	}
	rows, err := rowsOf(cells.lines)
	if err != nil {
		return nil, err
	}
	header, rows := rosterHeader(rows)
	for _, r := range rows {
		for at, cell := range r.cells {
			r.cells[at] = strings.Trim(strings.Join(strings.Fields(besideName.ReplaceAllString(cell, "")), " "), "-–: ")
		}
	}
	all := profilesOf(header, rows[:min(len(rows), sampleRows)])
	columns, between := all.names(), " "
	if len(columns) == 0 { // a first and a last name, but no class or mark
		columns = all.where(func(p profile) bool { return p.role == "" && p.mostly(isRosterName) })
		columns = columns[:min(2, len(columns))]
		if separator == ',' && header.number == 0 { // as in "Smith, Jo"
			between = ", "
		}
	}
	names := []string{}
	for _, r := range rows {
		var parts []string
		for _, p := range columns {
			parts = append(parts, unprotect(r.cell(p.at)))
		}
		if len(all) == 1 || r.countFilled() == 1 && r.cell(0) != "" && !isScore(r.cell(0)) {
			parts = r.cells[:1]
		}
		if name := strings.Join(slices.DeleteFunc(parts, isEmpty), between); name != "" {
			names = append(names, name)
		}
	}
	return names, nil
}

func isRosterName(cell string) bool { return (isProse(cell) || isNumberedName(cell)) && len(cell) > 1 }

// rosterHeader finds a row that heads the names, or has words above numbers or addresses, and gives the rows below it.
func rosterHeader(rows []row) (row, []row) {
	isData := func(cell string) bool { return strings.ContainsAny(cell, "@"+digits) }
	for i, r := range rows[:min(len(rows), maxTitleRows)] {
		next := itemAt(rows, i+1)
		isAboveData := i == 0 && r.count(isData) == 0 && next.count(isData) > 0 && len(r.cells) > 1 &&
			r.cell(slices.IndexFunc(next.cells, isData)) != ""
		headsNames := slices.ContainsFunc(r.cells, func(cell string) bool {
			return slices.Contains([]string{colPlayer, headsFirstName, headsLastName}, known(cell))
		})
		if isAboveData || headsNames && (i < 3 || r.count(isHeading) > 1) &&
			(i == 0 || r.count(isHeading) == r.countFilled()) {
			return r, rows[i+1:]
		}
	}
	return row{}, rows
}
