package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/pig/internal/domain"
)

// acrossColumns says what the columns hold in the layout with a row for each player.
type acrossColumns struct {
	names  int // or notGiven, if the sheet has another layout
	rounds []roundHeading
	totals []int
	facts  map[string]int
}

type roundHeading struct{ at, number int }

// numberedHeading finds a word and a number, such as "Runde 2".
var numberedHeading = regexp.MustCompile(`^(\pL+)\.? ?(\d{1,5})$`)

// isAcross reports whether a header has a column of names and one for each round.
func isAcross(t table) bool {
	columns := findAcrossColumns(t)
	if columns.names == notGiven {
		return false
	}
	// The long layout names its players again and again, whatever its other columns are called.
	seen := map[string]bool{}
	for _, r := range t.rows {
		name := domain.NameKey(r.cell(columns.names))
		if t.layout == long && name != "" && seen[name] {
			return false
		}
		seen[name] = true
	}
	return true
}

func findAcrossColumns(t table) acrossColumns {
	columns := acrossColumns{names: notGiven, facts: map[string]int{}}
	if len(t.rows) == 0 {
		return columns
	}
	players := slices.IndexFunc(t.header.cells, func(cell string) bool { return columnOf(label(cell)) == colPlayer })
	for at, cell := range t.header.cells {
		word := label(cell)
		column := columnOf(word)
		number, isRound := roundOfHeading(cell, players != notGiven)
		switch {
		case isRound:
			columns.rounds = append(columns.rounds, roundHeading{at: at, number: number})
		case column == colRolls, column == colOutcome, column == colRound && players != notGiven:
			return columns // these describe one turn
		case column == colPoints, isTotal(word) && word != "subtotal":
			columns.totals = append(columns.totals, at)
		case isFact(column):
			columns.facts[column] = at
		}
	}
	first := t.rows[0]
	if !slices.ContainsFunc(columns.rounds, func(round roundHeading) bool { return isTurn(first.cell(round.at)) }) {
		return columns
	}
	columns.names = players
	if players == notGiven {
		columns.names = unlabelledNames(t, columns.rounds)
	}
	slices.SortStableFunc(columns.rounds, func(a, b roundHeading) int { return cmp.Compare(a.number, b.number) })
	return columns
}

// roundOfHeading reads 3, R3 or Round 3. Beside a Player column, most other words will do as well.
func roundOfHeading(cell string, anyWord bool) (int, bool) {
	number, isRound := roundNumber(cell)
	if isRound || !anyWord {
		return number, isRound
	}
	match := numberedHeading.FindStringSubmatch(label(cell))
	if match == nil || slices.Contains([]string{"roll", "throw", "die", "dice", "game", "match", "note", "table"}, match[1]) {
		return 0, false
	}
	number, _ = strconv.Atoi(match[2])
	return number, true
}

// unlabelledNames looks for the names to the left of the rounds. It asks more of a header
// of bare numbers, which might be a title ("Round,1") or a row of turns ("Ana,1,2").
func unlabelledNames(t table, rounds []roundHeading) int {
	at := rounds[0].at - 1
	corner, name := label(t.header.cell(at)), t.rows[0].cell(at)
	_, nameIsRound := roundNumber(name)
	_, isBare := number(t.header.cell(rounds[0].at))
	isFreeCorner := corner == "" || countsRounds(corner)
	switch {
	case !strings.ContainsFunc(name, unicode.IsLetter), nameIsRound, isScore(name), isHeading(label(name)):
		return notGiven
	case isBare && (!isFreeCorner || len(rounds) < 2 || rounds[0].number != 1), !isFreeCorner && isHeading(corner):
		return notGiven
	}
	return at
}

// acrossReader reads the layout with a row for each player.
type acrossReader struct {
	*scorecard
	table
	acrossColumns
}

func importAcross(t table, o Options, found *findings) (*replay, error) {
	a := acrossReader{scorecard: newScorecard(t.header, o, found), table: t, acrossColumns: findAcrossColumns(t)}
	t.header.take(a.names)
	players, footer := a.readPlayers()
	if !a.checkRounds() || players == nil {
		return nil, found.err()
	}
	a.Options = factReader{table: table{header: t.header, rows: players}, columns: a.facts, found: found}.complete(o)
	for _, round := range a.rounds {
		t.header.take(round.at)
		for seat, r := range players {
			a.addTurn(r, round.at, seat, t.columnName(round.at))
		}
	}
	for _, at := range a.totals {
		t.header.take(at)
		for seat, r := range players {
			a.addTotal(r, at, seat, t.columnName(at))
		}
	}
	for _, r := range footer {
		if isBellRow(r) {
			r.takeAll()
			a.entries = append(a.entries, newEntry(r, notGiven, bell))
			continue
		}
		winners := winnerRow{row: r, label: winnerLabel(r, a.names), seatNamed: a.seatNamed}
		a.claims = append(a.claims, winners.claims(found)...)
	}
	return a.play(found)
}

// readPlayers gives the players' rows, or none and a fault, and the rows that name the winner or the bell.
func (a *acrossReader) readPlayers() (players, footer []row) {
	faults, above := len(a.found.faults.list), a.header
	for _, r := range a.rows {
		name := r.cell(a.names)
		hasTurns := slices.ContainsFunc(a.rounds, func(round roundHeading) bool { return isTurn(r.cell(round.at)) })
		switch {
		case !hasTurns && (isBellRow(r) || winnerLabel(r, a.names) != notGiven):
			footer = append(footer, r)
		case isTotal(label(name)), !hasTurns && (name == "" || readsAsNote(r, above)):
		case name == "":
			a.found.fault(r.number, a.columnName(a.names), "This row has points, but no player's name.")
		case a.seatNamed(name) != notGiven:
			a.found.fault(r.number, a.columnName(a.names), "Two players are called %s. Give each a name of its own.", quote(name))
		case len(players) == domain.MaxSeats:
			a.found.fault(r.number, a.columnName(a.names), "A game has at most %d players, and this row names one more.", domain.MaxSeats)
			return nil, nil
		default:
			name, _ = readName(r.take(a.names), r.number, a.columnName(a.names), a.found)
			a.addSeat(name)
			players = append(players, r)
		}
		above = r
	}
	if players == nil && !a.found.failed() {
		a.found.fault(a.transcript.header, "", "There are no players below this header.")
	}
	if len(a.found.faults.list) > faults {
		return nil, nil
	}
	return players, footer
}

func (a *acrossReader) checkRounds() bool {
	for i, round := range a.rounds {
		if round.number != i+1 {
			a.found.fault(a.transcript.header, a.columnName(round.at),
				"This says round %d, but round %d comes next. A column may be missing or repeated.", round.number, i+1)
			return false
		}
	}
	return true
}
