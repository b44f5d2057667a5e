package sheet

import (
	"slices"
	"strings"
)

// warnOfUnread names each row, column and cell that no reader took.
func (t table) warnOfUnread() {
	found := t.found
	isColumnRead := map[int]bool{}
	for _, r := range slices.Concat([]row{t.header}, t.rows) {
		for at, taken := range r.taken {
			if taken {
				isColumnRead[at] = true
			}
		}
	}
	var ignored []int
	ignore := func(at int) {
		// Every column beyond the most that are listed would be one more search through them.
		if len(ignored) <= MaxFaults && !slices.Contains(ignored, at) {
			ignored = append(ignored, at)
		}
	}
	for at, heading := range t.header.cells {
		if heading != "" && !isColumnRead[at] {
			ignore(at)
		}
	}
	for _, r := range t.rows {
		if !slices.Contains(r.taken, true) && !t.repeatsHeader(r) {
			warnOfRow(r, found)
			continue
		}
		for at, cell := range r.cells {
			switch {
			case cell == "", r.taken[at], t.repeatsHeader(r):
			case !isColumnRead[at]:
				ignore(at)
			default:
				warnOfCell(r, at, t.columnName(at), found)
			}
		}
	}
	for _, at := range ignored {
		warnOfColumn(t, at, found)
	}
}

func warnOfRow(r row, found *findings) {
	filled := slices.DeleteFunc(slices.Clone(r.cells), isEmpty)
	found.warn(r.number, "", "Row %d (%s) was ignored.", r.number, quote(strings.Join(filled, ", ")))
}

func warnOfColumn(t table, at int, found *findings) {
	heading := t.header.cell(at)
	if heading == "" {
		found.warn(0, letters(at), "Column %s has no heading, and was ignored.", letters(at))
		return
	}
	found.warn(0, t.columnName(at), "Column %s (%s) was ignored.", letters(at), quote(heading))
}

func warnOfCells(r row, found *findings) {
	for _, at := range r.where(isFilled) {
		if !r.taken[at] {
			warnOfCell(r, at, letters(at), found)
		}
	}
}

func warnOfCell(r row, at int, column string, found *findings) {
	if found.warnings.isFullBy(r.number) {
		found.warnings.more++
		return
	}
	found.warn(r.number, column, "Row %d, column %s (%s) was ignored.", r.number, letters(at), quote(r.cell(at)))
}

func warnOfUnsaved(r row, at int, column string, found *findings) {
	found.warn(r.number, column, "Row %d, column %s was not checked: it is a formula whose value was not saved.",
		r.number, letters(at))
}
