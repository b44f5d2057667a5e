package sheet

import (
	"cmp"
	"slices"

	"example.com/pig/internal/domain"
)

// readLong reads the layout with a row for each turn.
func (t table) readLong(o Options) (*transcript, error) {
	t.rows = slices.DeleteFunc(t.rows, t.repeatsHeader)
	if !t.isOneGame() {
		return nil, t.found.err()
	}
	// A rough count spares reading every cell of a sheet that is far too long.
	events := 0
	for _, r := range t.rows {
		events += eventsAtLeast(t.cell(r, colRolls))
	}
	if events > domain.MaxEvents {
		return nil, errTooManyEvents()
	}
	// Above the last turn, "Total" in the player column is a player.
	last := t.lastTurnRow()
	lastNumber := itemAt(t.rows, last).number
	t.rows = t.inPlayingOrder(func(r row) bool { return r.number <= lastNumber && !t.isTotals(r, false) && t.hasTurnCells(r) })
	last = t.lastTurnRow()
	game := t.newTranscript(o, t.rows[:last+1])
	game.entries = make([]entry, 0, len(t.rows))
	game.name = gameOf(t.shown(itemAt(t.rows, 0), t.namesGames()))
	notesBegan := false
	for i, r := range t.rows {
		player := t.nameIn(r)
		// In the first round, what looks like a note under the sheet may be a player whose points were left out.
		mayBeNew := player != "" && !notesBegan && i > last && i > 0 &&
			len(game.entries) <= len(game.seats) && !readsAsNote(r, t.rows[i-1])
		switch {
		case t.isTotals(r, i > last):
			game.entries = append(game.entries, t.totals(r, game.find(player))...)
		case t.readFooter(r, game, i > last || !t.holdsPlay(r)), !t.hasTurnCells(r):
		case i > last && i > 0 && game.find(player) == notGiven && !mayBeNew:
			notesBegan = true
		default:
			seat := game.seatOfRow(t, r)
			game.entries = append(game.entries, t.turn(r, seat))
			t.claim(r, seat, game)
		}
	}
	game.settleSeats(t.found)
	return game, nil
}

// namesGames gives the role of the column that tells a season's games apart.
func (t table) namesGames() string {
	if t.has(colGame) {
		return colGame
	}
	return colExternalID
}

// gameOf gives the game that a row names, or "".
func gameOf(cell string) string {
	if len(cell) < idLength && isTotal(cell) {
		return ""
	}
	return unprotect(cell)
}

// isOneGame checks the column that an export of many games has.
func (t table) isOneGame() bool {
	first := ""
	for _, r := range t.rows {
		game := gameOf(t.shown(r, colGame))
		first = cmp.Or(first, game)
		if game == first {
			t.take(r, colGame)
		} else if game != "" && t.holdsPlay(r) {
			t.found.faultWithCode(CodeManyGames, r.number, colGame,
				"A second game begins here. Import the file as a season, or each game as a sheet of its own.")
			return false
		}
	}
	return true
}

func (t table) hasTurnCells(r row) bool {
	return slices.ContainsFunc([]string{colPlayer, colRolls, colOutcome, colPoints, colScore},
		func(role string) bool { return t.cell(r, role) != "" })
}

// lastTurnRow gives the index of the last row that is surely a turn.
func (t table) lastTurnRow() int {
	for i, r := range slices.Backward(t.rows) {
		if t.holdsPlay(r) && !t.isTotals(r, true) && known(t.cell(r, colRound)) != colWinner {
			return i
		}
	}
	return notGiven
}

// holdsPlay reports whether any cell of a row can be read as a part of a turn.
func (t table) holdsPlay(r row) bool {
	_, hasRound := anyRoundNumber(t.shown(r, colRound))
	points := t.cell(r, colPoints)
	if hasRound && t.hasTurnCells(r) || isTurn(points) || points == unsavedFormula {
		return true
	}
	_, hasRolls := rollsOf(t.cell(r, colRolls))
	return hasRolls || isTurn(t.cell(r, colRolls)) || isTurn(t.cell(r, colScore)) ||
		outcomeOf(t.cell(r, colOutcome)) != ""
}

func (t table) isTotals(r row, atEnd bool) bool {
	player, round := t.nameIn(r), t.shown(r, colRound)
	switch {
	case !isScore(round) && isTotal(round):
		return true
	case round+t.cell(r, colOutcome) != "":
		return false
	case player == "":
		return slices.ContainsFunc(r.cells, isTotal)
	}
	return atEnd && isTotal(player) && t.cell(r, colRolls) == ""
}

func (t table) totals(r row, seat int) []entry {
	r.take(slices.IndexFunc(r.cells, isTotal))
	if player := t.take(r, colPlayer); seat == notGiven && player != "" && !isTotal(player) {
		t.found.fault(r.number, colPlayer, "This is a total for %s, who has had no turn.", quote(player))
		return nil
	}
	totals := []entry{readTotal(r, t.at(colPoints), seat, colPoints, t.found)}
	if seat != notGiven { // the sum of a column of running scores means nothing
		totals = append(totals, readTotal(r, t.at(colScore), seat, colScore, t.found))
	}
	return totals
}

// claim reads the winner column, which has a mark for the row's player, or the winner's name.
func (t table) claim(r row, seat int, game *transcript) {
	cell := t.cell(r, colWinner)
	won, isMark := verdictOf(cell)
	if !isMark {
		seat, won = game.find(cell), true
	}
	if seat != notGiven {
		t.take(r, colWinner)
		game.claims = append(game.claims,
			claim{row: r.number, seat: seat, column: t.columnName(t.at(colWinner)), won: won})
	}
}

// turn reads a row. Each cell that cannot be read is a fault.
func (t table) turn(r row, seat int) entry {
	e := newEntry(r, seat, played)
	e.round = t.number(r, colRound, anyRoundNumber)
	points := colPoints
	if t.has(colPoints) || t.has(colRolls) {
		e.score = t.number(r, colScore, number)
	} else {
		points, t.trend.isHeadedTotal = colScore, true
	}
	markUnreadable := func(column, format string, args ...any) {
		t.found.fault(r.number, column, format, args...)
		e.unreadable = true
	}
	if cell := r.take(t.at(colOutcome)); cell != "" && cell != "-" {
		e.outcome = outcomeOf(cell)
		if e.outcome == "" {
			markUnreadable(colOutcome, "%s is not an outcome. Write held, bust, wiped, timed_out or resigned.",
				quote(cell))
		}
	}
	e.readPoints(r, t.at(points), points, t.found)
	if cell := r.take(t.at(colRolls)); cell != "" && !e.takeRolls(cell) {
		markUnreadable(colRolls, "%s is not a list of rolls. Write them as 4 6 3, or with several dice as 3+4 2+2.",
			quote(cell))
	}
	if !e.unreadable && e.points == notGiven && e.rolls == nil && (e.outcome == "" || e.outcome == domain.Held) {
		if !t.has(points) {
			points = colRolls
		}
		markUnreadable(points, "This turn has no points and no rolls. Write 0 for a bust, or remove the row if it was not played.")
	}
	if width := len(t.header.cells); width > 0 && isScore(r.cell(width)) && !r.taken[width] && t.reading[Columns] == "" {
		markUnreadable(letters(width),
			"%s has no heading. A cell to its left may hold a separator without quotes around it.",
			quote(r.cell(width)))
	}
	return e
}

func (t table) number(r row, role string, read func(string) (int, bool)) int {
	cell := t.take(r, role)
	if n, ok := read(cell); ok {
		return n
	}
	if cell == unsavedFormula {
		warnOfUnsaved(r, t.at(role), role, t.found)
	} else if cell != "" && cell != "-" {
		t.found.fault(r.number, role, "%s is not a %s. Write a whole number in plain digits.", quote(cell), role)
	}
	return notGiven
}
