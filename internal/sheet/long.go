package sheet

import (
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// longReader reads the layout with a row for each turn.
type longReader struct {
	table
	found   *findings
	columns map[string]int
}

func importLong(cells table, o Options, found *findings) (*replay, error) {
	l := longReader{table: cells, found: found, columns: findLongColumns(cells.header, o.Cells, found)}
	if l.columns == nil {
		return nil, found.err()
	}
	last := l.lastTurnRow()
	if !l.isOneGame(l.rows[:last+1]) {
		return nil, l.found.err()
	}
	// A rough count spares reading every cell of a sheet that is far too long.
	events := 0
	for _, r := range l.rows {
		events += eventsAtLeast(l.cell(r, colRolls))
	}
	if events > domain.MaxEvents {
		return nil, errTooManyEvents()
	}

	facts := factReader{table: table{header: l.header, rows: l.rows[:last+1]}, columns: l.columns, found: l.found}
	t := &transcript{Options: facts.complete(o), header: l.header.number, entries: make([]entry, 0, len(l.rows))}
	t.status, t.stoppedBy = facts.read(colStatus, label), facts.read(colStoppedBy, label)
	seats := newSeating(facts.read(colSeating, unprotect), l.found)
	if !l.readRows(t, seats, last) {
		return nil, l.found.err()
	}
	seats.settle(t, l.found)
	return t.play(l.found)
}

// readRows reports false, and a fault, for a sheet that cannot be played at all.
func (l *longReader) readRows(t *transcript, seats *seating, last int) bool {
	// In the first round, what looks like a note under the sheet may be a player whose points were left out.
	mayBeNewPlayer := func(i int) bool { return len(t.entries) <= len(seats.seats) && !readsAsNote(l.rows[i], l.rows[i-1]) }
	notesBegan := false
	for i, r := range l.rows {
		player := l.shown(r, colPlayer)
		switch {
		case l.isTotals(r, i > last):
			t.entries = append(t.entries, l.totals(r, seats.find(player))...)
		case isBellRow(r) && seats.find(player) == notGiven:
			r.takeAll()
			t.entries = append(t.entries, newEntry(r, notGiven, bell))
		case l.isWinnerRow(r):
			winners := winnerRow{row: r, label: winnerLabel(r, l.at(colRound)), seatNamed: seats.find}
			t.claims = append(t.claims, winners.claims(l.found)...)
		case !l.hasTurnCells(r):
		case i > last && i > 0 && seats.find(player) == notGiven && (notesBegan || player == "" || !mayBeNewPlayer(i)):
			notesBegan = true
		default:
			seat := seats.take(l, r)
			t.entries = append(t.entries, l.turn(r, seat))
			t.claims = append(t.claims, l.claim(r, seat, seats)...)
		}
		if len(seats.seats) > domain.MaxSeats {
			l.found.fault(r.number, colPlayer, "A game has at most %d players, and this row names one more.", domain.MaxSeats)
			return false
		}
	}
	return true
}

// at gives notGiven for a column that the sheet does not have.
func (l *longReader) at(column string) int {
	at, has := l.columns[column]
	if !has {
		return notGiven
	}
	return at
}

func (l *longReader) has(column string) bool            { return l.at(column) != notGiven }
func (l *longReader) cell(r row, column string) string  { return r.cell(l.at(column)) }
func (l *longReader) shown(r row, column string) string { return r.shown(l.at(column)) }
func (l *longReader) take(r row, column string) string  { return r.take(l.at(column)) }

// takeShown is for the columns whose cells may be merged over several rows.
func (l *longReader) takeShown(r row, column string) string {
	l.take(r, column)
	return l.shown(r, column)
}

// findLongColumns gives nil, and a fault, unless the header has all that it takes to play.
func findLongColumns(header row, cells Cells, found *findings) map[string]int {
	columns, usable := map[string]int{}, true
	refuse := func(column, detail string) {
		found.fault(header.number, column, "%s", detail)
		usable = false
	}
	exact := func(at int, column string) bool { return label(header.cell(at)) == label(column) }
	for at, cell := range header.cells {
		column := columnOf(label(cell))
		earlier, seen := columns[column]
		switch {
		case column == "":
		case !seen, exact(at, column) && !exact(earlier, column):
			columns[column] = at
		case exact(at, column) == exact(earlier, column) && !isAside(column):
			refuse(column, "Columns "+letters(earlier)+" and "+letters(at)+" both hold this. Remove or rename one.")
		}
	}
	_, hasPlayer := columns[colPlayer]
	_, hasPoints := columns[colPoints]
	_, hasRolls := columns[colRolls]
	_, hasScore := columns[colScore]
	if !hasPlayer {
		refuse(colPlayer, "There is no player column to say whose turn each row is.")
	}
	if !hasPoints && !hasRolls {
		refuse(colPoints, "There is no points column and no rolls column. One of them must say what each turn made.")
	} else if cells == Totals && !hasRolls && !hasScore {
		refuse(colPoints, "Running totals need a column or a row for each player. Here, points are those of one turn.")
	}
	if !usable {
		return nil
	}
	for _, at := range columns {
		header.take(at)
	}
	return columns
}

// repeatsHeader finds the header again, as where two exports were pasted together.
func (t table) repeatsHeader(r row) bool {
	return slices.EqualFunc(r.cells, t.header.cells, func(cell, heading string) bool { return strings.TrimPrefix(cell, byteOrderMark) == heading })
}

// gameOf gives the game that a row names, or "".
func gameOf(cell string) string {
	if len(cell) < idLength && isTotal(label(cell)) {
		return ""
	}
	return unprotect(cell)
}

// isOneGame checks the column that an export of many games has.
func (l *longReader) isOneGame(rows []row) bool {
	first := ""
	for _, r := range rows {
		game := gameOf(l.shown(r, colGame))
		if first == "" {
			first = game
		}
		if game == first {
			l.take(r, colGame)
		} else if game != "" && l.hasTurnCells(r) {
			l.found.faultWithCode(CodeManyGames, r.number, colGame, "A second game begins here. Import the file as a season, or each game as a sheet of its own.")
			return false
		}
	}
	return true
}

func (l *longReader) hasTurnCells(r row) bool {
	for _, column := range []string{colPlayer, colRolls, colOutcome, colPoints, colScore} {
		if l.cell(r, column) != "" {
			return true
		}
	}
	return false
}

// lastTurnRow gives the index of the last row that is surely a turn. Above it, "Total" in the player column is a player.
func (l *longReader) lastTurnRow() int {
	for i, r := range slices.Backward(l.rows) {
		if l.holdsPlay(r) && !l.isTotals(r, true) && !l.isWinnerRow(r) {
			return i
		}
	}
	return notGiven
}

// holdsPlay reports whether any cell of a row can be read as a part of a turn.
func (l *longReader) holdsPlay(r row) bool {
	_, hasRound := roundNumber(l.shown(r, colRound))
	_, hasRolls := rollsOf(l.cell(r, colRolls))
	points := l.cell(r, colPoints)
	return hasRound && l.hasTurnCells(r) || hasRolls || isTurn(points) || points == unsavedFormula ||
		isTurn(l.cell(r, colRolls)) || isTurn(l.cell(r, colScore)) || outcomeOf(l.cell(r, colOutcome)) != ""
}

// isWinnerRow leaves alone the turn of a player who is called Winner.
func (l *longReader) isWinnerRow(r row) bool {
	at := winnerLabel(r, l.at(colRound))
	return at != notGiven && (at == l.at(colRound) || !l.holdsPlay(r))
}

func (l *longReader) isTotals(r row, atEnd bool) bool {
	player, round := l.shown(r, colPlayer), l.shown(r, colRound)
	switch {
	case !isScore(round) && isTotal(label(round)):
		return true
	case round+l.cell(r, colOutcome) != "":
		return false
	case player == "":
		return totalsLabel(r, notGiven) != notGiven
	}
	return atEnd && isTotal(label(player)) && l.cell(r, colRolls) == ""
}

func (l *longReader) totals(r row, seat int) []entry {
	r.take(totalsLabel(r, l.at(colRound)))
	player := l.takeShown(r, colPlayer)
	if seat == notGiven && player != "" && !isTotal(label(player)) {
		l.found.fault(r.number, colPlayer, "This is a total for %s, who has had no turn.", quote(player))
		return nil
	}
	totals := []entry{readTotal(r, l.at(colPoints), seat, colPoints, l.found)}
	if seat != notGiven { // the sum of a column of running scores means nothing
		totals = append(totals, readTotal(r, l.at(colScore), seat, colScore, l.found))
	}
	return totals
}

// claim reads the winner column, which has a mark for the row's player, or the winner's name.
func (l *longReader) claim(r row, seat int, seats *seating) []claim {
	cell := l.cell(r, colWinner)
	won, isMark := verdictOf(cell)
	if !isMark {
		seat, won = seats.find(cell), true
	}
	if seat == notGiven {
		return nil
	}
	l.take(r, colWinner)
	return []claim{{row: r.number, seat: seat, column: l.columnName(l.at(colWinner)), won: won, inColumn: true}}
}
