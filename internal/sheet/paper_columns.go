package sheet

import (
	"slices"
	"strings"
	"unicode"

	"example.com/pig/internal/domain"
)

// paperColumns says what the columns of a paper sheet hold. Any others are notes.
type paperColumns struct {
	round   int   // or notGiven
	players []int // in playing order; nil if the sheet cannot be played at all
	facts   map[string]int
	// kinds says what each row is.
	kinds []paperRow
}

// roundsOf gives a table without its totals, notes and other such rows.
func (c paperColumns) roundsOf(t table) table {
	rounds := table{layout: t.layout, header: t.header}
	for i, r := range t.rows {
		if c.kinds[i] == roundRow {
			rounds.rows = append(rounds.rows, r)
		}
	}
	return rounds
}

// contents sums up the cells of a column.
type contents struct {
	scores, blanks, words, others int // blanks are turns without points
	firstTurnRow                  int
}

func (c contents) turns() int { return c.scores + c.blanks }

func findPaperColumns(t table, found *findings) paperColumns {
	columns := paperColumns{round: roundColumn(t), facts: map[string]int{}}
	columns.kinds = sortPaperRows(t, columns.round)
	usable := true
	refuse := func(row, at int, format string, args ...any) {
		found.fault(row, letters(at), format, args...)
		usable = false
	}
	var prose []int
	names := map[string]bool{}
	for at, held := range summarizeColumns(columns.roundsOf(t)) {
		cell := t.header.cell(at)
		word := label(cell)
		switch {
		case at == columns.round:
		case cell == "":
			if held.scores > 0 {
				refuse(held.firstTurnRow, at, "This column has points, but no player's name in row %d.", t.header.number)
			}
		case isFact(columnOf(word)):
			columns.facts[columnOf(word)] = at
		case columnOf(word) == colPlayer && held.words > 0:
			refuse(t.header.number, at, "Beside a player column, a sheet needs a points or a rolls column, or columns headed R1, R2 and so on.")
		case isHeading(word) && held.scores > 0 && held.words+held.others == 0:
			refuse(t.header.number, at, "%s may be a player or a heading. Remove the column, or if it is a player put an apostrophe before the name.", quote(cell))
		case isHeading(word):
		case held.words > 0 && held.turns()+held.others == 0 && t.layout == paper:
			prose = append(prose, at)
		default:
			name, ok := readName(cell, t.header.number, letters(at), found)
			usable = usable && ok
			if ok && names[domain.NameKey(name)] {
				refuse(t.header.number, at, "Two players are called %s. Give each a name of its own.", name)
			}
			names[domain.NameKey(name)] = true
			columns.players = append(columns.players, at)
		}
	}
	count := len(columns.players)
	switch {
	case !usable:
	case count > domain.MaxSeats:
		refuse(t.header.number, columns.players[domain.MaxSeats], "A game has at most %d players, and this sheet has %d.", domain.MaxSeats, count)
	case count < 2 && len(prose) > 0:
		refuse(t.header.number, prose[0], "%s has words under it, not points. Head it player if they are names, or Notes if they are notes.",
			quote(t.header.cell(prose[0])))
	case count == 0:
		refuse(t.header.number, 0, "The header names no player.")
	}
	if !usable {
		columns.players = nil
	}
	return columns
}

// roundColumn finds the column headed Round, or else one with no heading that starts with 1, or has Round 1 further down.
func roundColumn(t table) int {
	for _, heads := range []func(at int) bool{
		func(at int) bool { return columnOf(label(t.header.cell(at))) == colRound },
		func(at int) bool { return countsRounds(label(t.header.cell(at))) },
		func(at int) bool {
			first, _ := roundNumber(t.rows[0].cell(at)) // names alone are a header only above a row
			return t.header.cell(at) == "" && first == 1
		},
		func(at int) bool {
			return t.header.cell(at) == "" && slices.ContainsFunc(t.rows, func(r row) bool { return label(r.cell(at)) == "round 1" })
		},
	} {
		for at := range len(t.header.cells) + 1 {
			if heads(at) {
				return at
			}
		}
	}
	return notGiven
}

func summarizeColumns(t table) []contents {
	columns := make([]contents, len(t.header.cells))
	for _, r := range t.rows {
		for at, cell := range r.cells[:min(len(r.cells), maxColumns)] {
			if at == len(columns) {
				columns = append(columns, contents{})
			}
			columns[at].add(r, cell)
		}
	}
	return columns
}

func (c *contents) add(r row, cell string) {
	if cell == "" {
		return
	}
	points, _, ok := turnOf(cell)
	switch {
	case points > 0:
		c.scores++
		if c.scores == 1 {
			c.firstTurnRow = r.number
		}
	case ok:
		c.blanks++
	case isProse(cell):
		c.words++
	default:
		c.others++
	}
}

// isProse tells a note from a turn that went wrong, such as "about 17" or "#REF!".
func isProse(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && !strings.ContainsFunc(cell, unicode.IsDigit) &&
		cell[0] != '#' && !slices.Contains([]string{"n/a", "na", "nan", "inf", "null", "o"}, domain.NameKey(cell))
}
