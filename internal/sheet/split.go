package sheet

import "strings"

// row is a row that has something in it.
type row struct {
	number int      // as a spreadsheet counts
	cells  []string // trimmed, and without the empty ones at the end
}

// cell gives "" for a column that the row or the sheet does not have.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// splitter cuts text into rows. encoding/csv does not serve: strict, it refuses
// a space after a closing quote, and lenient, it lets a stray quote swallow the
// rows below without a word.
type splitter struct {
	rest      string
	separator byte
	number    int
	// openQuote is the row of a quote that is never closed. No row is read from there on.
	openQuote int
}

// rows reads on, for at most limit rows that are not empty.
func (s *splitter) rows(limit int) []row {
	var (
		rows  []row
		cells []string
	)
	for s.rest != "" && len(rows) < limit {
		s.number++
		cells = cells[:0]
		filled := 0
		for more := true; more; {
			var cell string
			cell, more = s.cell()
			cell = strings.TrimSpace(cell)
			cells = append(cells, cell)
			if cell != "" {
				filled = len(cells)
			}
		}
		if filled > 0 && s.openQuote == 0 {
			rows = append(rows, row{number: s.number, cells: append([]string(nil), cells[:filled]...)})
		}
	}
	return rows
}

// cell reads one cell, and reports whether its row has another.
func (s *splitter) cell() (string, bool) {
	inside, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`)
	if !quoted {
		return s.plain()
	}
	end := closingQuote(inside)
	if end >= 0 {
		s.rest = inside[end+1:]
		text := strings.ReplaceAll(inside[:end], `""`, `"`)
		after, more := s.plain()
		if strings.TrimSpace(after) == "" {
			return text, more
		}
		if !strings.Contains(text, "\n") { // typed by hand: "Lucky" Luke
			return `"` + text + `"` + after, more
		}
	}
	s.rest, s.openQuote = "", s.number
	return "", false
}

func (s *splitter) plain() (string, bool) {
	text := s.rest
	for i := range len(text) {
		if text[i] == s.separator || text[i] == '\n' {
			s.rest = text[i+1:]
			return text[:i], text[i] != '\n'
		}
	}
	s.rest = ""
	return text, false
}

// closingQuote finds the first quote that is not doubled, or gives -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return i
		}
	}
	return -1
}
