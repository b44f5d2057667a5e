package sheet

import (
	"cmp"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

const (
	// maxWidth is as many columns as a spreadsheet has.
	maxWidth = 16_384
	// maxCells bounds the cells of one game, the empty ones before a filled one included.
	maxCells = 2_000_000

	// No cell holds a cellEnd, and none starts with a line break, so neither of these can be mistaken.
	cellEnd        = "\r"
	mergedFromMark = "\n"
)

// grid has the rows of a CSV file or a worksheet that are not empty. It keeps each as one string, since a season
// would take five times the memory as separate cells.
type grid struct {
	most  limits
	lines []line
	// size counts the bytes of the cells, and merging those that merges have gone through.
	size, merging int
}

type line struct {
	number int // as a spreadsheet counts
	text   string
}

// add adds a row, unless it is empty.
func (g *grid) add(number int, cells []string) error {
	g.size += len(cells)
	filled := 0
	for at, cell := range cells {
		cells[at] = strings.TrimSpace(withPlainLineEnds(cell))
		if cells[at] != "" {
			filled = at + 1
		}
	}
	if filled > 0 {
		text := strings.Join(cells[:filled], cellEnd)
		g.lines = append(g.lines, line{number: number, text: text})
		g.size += max(0, len(text)-len(cells))
	}
	return g.check()
}

func (g *grid) check() error {
	const mergesInRow = 16
	switch {
	case g.merging > mergesInRow*g.most.text:
		return domain.Refuse(domain.TooLarge, "This worksheet has too many merged cells. %s", copyAdvice)
	case len(g.lines) > g.most.rows:
		return domain.Refuse(domain.TooLarge, "This sheet is too long: it may have at most %d rows that are not empty.", g.most.rows)
	case g.size > g.most.text:
		return domain.Refuse(domain.TooLarge, "This sheet is too large: as a CSV file it would have more than %d MiB.", g.most.text>>20)
	}
	return nil
}

// mergeDown lets the cells below one show its text, as far as a row.
func (g *grid) mergeDown(at, top, bottom int) error {
	first, found := slices.BinarySearchFunc(g.lines, top, func(l line, number int) int { return l.number - number })
	if !found || at >= maxColumns {
		return nil
	}
	text := g.lines[first].row().cell(at)
	g.merging += len(g.lines[first].text)
	for i := first + 1; text != "" && i < len(g.lines) && g.lines[i].number <= bottom && g.check() == nil; i++ {
		cells := strings.Split(g.lines[i].text, cellEnd)
		cells = append(cells, make([]string, max(0, at+1-len(cells)))...)
		cells[at] = cmp.Or(cells[at], mergedFromMark+text)
		merged := strings.Join(cells, cellEnd)
		g.size, g.merging = g.size+len(merged)-len(g.lines[i].text), g.merging+len(merged)
		g.lines[i].text = merged
	}
	return g.check()
}

// itemAt gives the zero value for a place that a list does not have.
func itemAt[T any](list []T, at int) (item T) {
	if at >= 0 && at < len(list) {
		item = list[at]
	}
	return item
}

// top gives the rows in which to look for the header.
func (g *grid) top() []row {
	var rows []row
	for _, l := range g.lines[:min(len(g.lines), maxTitleRows+1)] {
		rows = append(rows, l.row())
	}
	return rows
}

// rowsOf gives the rows of one game.
func rowsOf(lines []line) ([]row, error) {
	rows, cells := make([]row, len(lines)), 0
	for i, l := range lines {
		rows[i] = l.row()
		cells += len(rows[i].cells)
		if cells > maxCells {
			return nil, domain.Refuse(domain.TooLarge, "This sheet is too large: a game has at most %d cells.", maxCells)
		}
	}
	return rows, nil
}

func (l line) row() row {
	r := row{number: l.number, cells: strings.Split(l.text, cellEnd)}
	r.taken = make([]bool, len(r.cells))
	for at, cell := range r.cells {
		text, isMerged := strings.CutPrefix(cell, mergedFromMark)
		if !isMerged {
			continue
		}
		if r.merged == nil {
			r.merged = make([]string, len(r.cells))
		}
		r.cells[at], r.merged[at] = "", text
	}
	return r
}

// row is a row that has something in it. Its copies share their marks.
type row struct {
	number int      // as a spreadsheet counts
	cells  []string // trimmed, and without the empty ones at the end
	// taken marks the cells that became part of the game or were checked against it.
	taken []bool
	// merged has the text of the cells above that are merged down into this row. It is nil if there are none.
	merged []string
}

// cell gives "" for a column that the row or the sheet does not have.
func (r row) cell(at int) string { return itemAt(r.cells, at) }

// shown is like cell, but also sees a merged cell from above. A label counts for each row that it spans. Points do not.
func (r row) shown(at int) string {
	if at >= 0 && at < len(r.merged) && r.merged[at] != "" {
		return r.merged[at]
	}
	return r.cell(at)
}

// take gives a cell, and marks it as read.
func (r row) take(at int) string {
	cell := r.cell(at)
	if cell != "" {
		r.taken[at] = true
	}
	return cell
}

func (r row) takeAll() {
	for at := range r.cells {
		r.take(at)
	}
}

// firstFilled gives the column of the first cell that is not empty.
func (r row) firstFilled() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
}

func (r row) countFilled() int {
	filled := 0
	for _, cell := range r.cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}
