package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.com/pig/internal/domain"
)

// MaxFaults is the most faults that a refusal lists.
const MaxFaults = 100

// faults collects what is wrong with a sheet, so that one reply can say it all.
type faults struct {
	list []domain.Fault // the earliest, in order of row
	more bool
}

func (f *faults) add(row int, column, format string, args ...any) {
	at, _ := slices.BinarySearchFunc(f.list, row+1, func(fault domain.Fault, row int) int { return cmp.Compare(fault.Row, row) })
	if at < MaxFaults {
		f.list = slices.Insert(f.list, at, domain.Fault{Row: row, Column: column, Detail: fmt.Sprintf(format, args...)})
	}
	if at == MaxFaults || len(f.list) > MaxFaults {
		f.list, f.more = f.list[:MaxFaults], true
	}
}

func (f *faults) any() bool { return len(f.list) > 0 }

// isFullBy reports whether no fault from this row on could be listed.
func (f *faults) isFullBy(row int) bool { return f.more && f.list[MaxFaults-1].Row <= row }

func (f *faults) err() error {
	if !f.any() {
		return nil
	}
	first := f.list[0]
	place := fmt.Sprintf("Row %d", first.Row)
	if first.Column != "" {
		place += ", " + first.Column
	}
	detail := place + ": " + first.Detail
	switch {
	case f.more:
		detail += fmt.Sprintf(" (And many more: see errors for the first %d.)", MaxFaults)
	case len(f.list) > 1:
		detail += fmt.Sprintf(" (And %d more: see errors.)", len(f.list)-1)
	}
	return &domain.Error{Code: domain.InvalidSheet, Detail: detail, Faults: f.list}
}

func errTooManyEvents() error {
	return domain.Refuse(domain.TooLarge,
		"This sheet is too long. A game has fewer than %d events, and each turn and each roll is one.", domain.MaxEvents)
}

// quote shows a cell in a message, however long or odd it is.
func quote(cell string) string {
	const longest = 40
	if short := fmt.Sprintf("%.*s", longest, cell); short != cell {
		cell = short + "…"
	}
	return strconv.Quote(cell)
}

// letters names a column as a spreadsheet does, for one that has no usable heading.
func letters(column int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	name := ""
	for n := column; n >= 0; n = n/len(alphabet) - 1 {
		name = string(alphabet[n%len(alphabet)]) + name
	}
	return name
}
