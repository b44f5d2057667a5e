package sheet

import (
	"slices"
	"strconv"
	"time"

	"example.com/pig/internal/domain"
)

// fact is what a column says about the whole game. It has the same in each row, or only in the first.
type fact struct {
	text   string // empty if the sheet does not say
	row    int
	column string
	// other is the first row in which the column says something else, or 0.
	other int
}

// isFact reports whether a column gives the rules, the date or the id of the game, in any layout.
func isFact(column string) bool {
	return slices.Contains([]string{colVariant, colTarget, colEnding, colPlayedAt, colExternalID}, column)
}

// factReader reads such columns.
type factReader struct {
	table
	columns map[string]int
	found   *findings
}

// read takes the cells of a column that agree with its first, once each is put in its plain form.
func (f factReader) read(column string, plain func(string) string) fact {
	at, has := f.columns[column]
	if !has {
		return fact{}
	}
	f.header.take(at)
	first, firstCell := fact{column: f.columnName(at)}, ""
	for _, r := range f.rows {
		cell := r.cell(at)
		if firstCell == "" {
			cell = r.shown(at)
		}
		switch {
		case cell == "":
		case firstCell == "":
			first.text, first.row, firstCell = plain(cell), r.number, cell
			r.take(at)
		case cell == firstCell, plain(cell) == first.text:
			r.take(at)
		case first.other == 0:
			first.other = r.number
		}
	}
	return first
}

// complete gives the options with all that the request left out and the sheet says.
func (f factReader) complete(o Options) Options {
	variants, endings := map[string]string{}, map[string]string{}
	for _, variant := range domain.Variants() {
		variants[variant.Key] = variant.Name
	}
	for _, ending := range domain.Endings() {
		endings[ending.Key] = ending.Name
	}
	o.Rules.Variant = f.choice(colVariant, variants, o.Rules.Variant, o.Chosen.Variant != nil)
	o.Rules.Ending = f.choice(colEnding, endings, o.Rules.Ending, o.Chosen.Ending != nil)
	o.Rules.Target = f.target(o.Rules.Target, o.Chosen.Target != nil)
	o.PlayedAt = f.date(o.PlayedAt)
	o.ExternalID = f.externalID(o.ExternalID)
	return o
}

// choice reads a rule that is given by its key or by its name.
func (f factReader) choice(column string, names map[string]string, present string, isChosen bool) string {
	rule := f.read(column, func(cell string) string {
		word := label(cell)
		for key, name := range names {
			if word == label(key) || word == label(name) {
				return key
			}
		}
		return cell
	})
	if !f.isUsable(rule, column, names[rule.text] != "", present, isChosen) {
		return present
	}
	return rule.text
}

func (f factReader) target(present int, isChosen bool) int {
	rule := f.read(colTarget, func(cell string) string {
		value, isNumber := number(cell)
		if !isNumber {
			return cell
		}
		return strconv.Itoa(value)
	})
	target, _ := number(rule.text)
	if !f.isUsable(rule, colTarget, 1 <= target && target <= domain.MaxTarget, strconv.Itoa(present), isChosen) {
		return present
	}
	return target
}

func (f factReader) isUsable(rule fact, name string, isKnown bool, present string, isChosen bool) bool {
	switch {
	case rule.text == "":
	case !isKnown:
		f.found.fault(rule.row, rule.column, "%s is not a possible %s.", quote(rule.text), name)
	case isChosen && rule.text != present:
		f.found.fault(rule.row, rule.column, "The sheet says %s, but the import's %s is %s. Import it with the sheet's %[2]s.", quote(rule.text), name, present)
	case rule.other != 0:
		f.found.fault(rule.other, rule.column, "A game has one %s, and row %d says %s.", name, rule.row, quote(rule.text))
	default:
		return true
	}
	return false
}

// date takes the first, since a game may be played over several days. The others are named in warnings.
func (f factReader) date(given time.Time) time.Time {
	written := f.read(colPlayedAt, unprotect)
	if written.text == "" {
		return given
	}
	date, cause := dateOf(written.text)
	switch {
	case !given.IsZero() && given.Equal(date):
	case !given.IsZero():
		f.found.warn(0, written.column, "The sheet's date (%s) gave way to the one that came with the import.", quote(written.text))
	case cause != "":
		f.found.doubt(written.row, written.column, "%s", cause)
	default:
		f.refuseSecondDay(date, written)
		return date
	}
	return given
}

// refuseSecondDay is for a season, in which a new day more likely begins another game, whose name was left out.
func (f factReader) refuseSecondDay(first time.Time, written fact) {
	if !f.found.strict || written.other == 0 {
		return
	}
	for _, r := range f.rows {
		cell := r.cell(f.columns[colPlayedAt])
		if cell == "" {
			continue
		}
		date, cause := dateOf(unprotect(cell))
		if cause == "" && date.Format(time.DateOnly) != first.Format(time.DateOnly) {
			f.found.fault(r.number, written.column, "Another day begins here, and no other game. In a season each game has one date, "+
				"a row for each turn, and a name of its own in a column headed Game.")
			return
		}
	}
}

func (f factReader) externalID(given string) string {
	written := f.read(colExternalID, unprotect)
	err := domain.CheckExternalID("", written.text)
	switch {
	case written.text == "", written.text == given:
	case given != "":
		f.found.warn(0, written.column, "The sheet's id (%s) gave way to the one that came with the import.", quote(written.text))
	case err != nil:
		f.found.doubt(written.row, written.column, "%s", err)
	case written.other != 0:
		f.found.doubt(written.other, written.column, "A game has one id, and row %d has another.", written.row)
	default:
		return written.text
	}
	return given
}
