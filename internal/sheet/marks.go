package sheet

import "slices"

// mark says what a workbook knows of a cell beside its text.
type mark byte

const (
	mergedMark mark = 1 << iota // its text is that of a cell above
	hiddenMark
	struckMark
	formulaMark
)

// leaveOutMarked gives the cells without those that are hidden or crossed out, unless the reading has them.
func (t *table) leaveOutMarked(cells *grid) *grid {
	var out mark
	if cells.marks&hiddenMark != 0 && skip == t.choose(Hidden,
		answer{value: skip, detail: "Hidden rows and columns are left out."},
		answer{value: read, detail: "Hidden rows and columns count."}) {
		out |= hiddenMark
	}
	if cells.marks&struckMark != 0 && skip == t.choose(Struck,
		answer{value: skip, detail: "What is crossed out is left out, and points that are crossed out are a bust."},
		answer{value: read, detail: "What is crossed out counts.", unsure: true}) {
		out |= struckMark
	}
	if out == 0 {
		return cells
	}
	t.found.warn(0, "", "Cells that are hidden or crossed out were left out.")
	kept, goneColumns := &grid{most: cells.most}, map[int]bool{}
	for _, l := range cells.lines {
		r := l.row()
		isOut := func(at int) bool { return itemAt(r.marks, at)&out != 0 }
		// A name that is crossed out takes its turns with it, be they beside it or below.
		name, turns := slices.IndexFunc(r.cells, isName), r.where(isTurn)
		isPlayerOut := itemAt(r.marks, name)&out == struckMark && name < itemAt(turns, len(turns)-1)
		if isPlayerOut || !slices.ContainsFunc(r.where(isFilled), func(at int) bool { return !isOut(at) }) {
			continue
		}
		for at, cell := range r.cells {
			goneColumns[at] = goneColumns[at] || isOut(at) && turns == nil && isName(cell) && r.count(isName) > 1
			switch {
			case itemAt(r.marks, at)&out == struckMark && isTurn(cell) && !goneColumns[at]:
				r.cells[at] = "X"
			case isOut(at), goneColumns[at]:
				r.cells[at] = ""
			default:
				r.cells[at] = r.shown(at)
			}
		}
		_ = kept.add(r.number, r.cells, r.marks) // it is within the limits, as the whole was
	}
	return kept
}
