package sheet

import (
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// paperRow says what a row of a paper sheet is.
type paperRow int

const (
	roundRow paperRow = iota
	totalsRow
	winnersRow
	bellRow
	noteRow
)

// paperReader reads the layout with a column for each player.
type paperReader struct {
	*scorecard
	table
	paperColumns
	rounds drift
}

func importPaper(t table, o Options, found *findings) (*replay, error) {
	columns := findPaperColumns(t, found)
	if columns.players == nil {
		return nil, found.err()
	}
	o = factReader{table: columns.roundsOf(t), columns: columns.facts, found: found}.complete(o)
	ifMirrored := found.clone()
	game, err := readPaper(t, columns, o, found).play(found)
	if domain.CodeOf(err) != domain.InvalidSheet || columns.round < slices.Max(columns.players) {
		return game, err
	}
	// With the rounds down its right side, a sheet may be written from right to left.
	slices.Reverse(columns.players)
	game, mirroredErr := readPaper(t, columns, o, ifMirrored).play(ifMirrored)
	if mirroredErr != nil {
		return nil, err
	}
	*found = *ifMirrored
	found.warn(0, "", "The sheet breaks the rules from left to right, so it was read from right to left: %s went first.", game.seats[0].Name)
	return game, nil
}

func readPaper(t table, columns paperColumns, o Options, found *findings) *transcript {
	p := paperReader{scorecard: newScorecard(t.header, o, found), table: t, paperColumns: columns}
	t.header.take(p.round)
	for _, at := range p.players {
		name, _ := readName(t.header.take(at), t.header.number, letters(at), found)
		p.addSeat(name)
	}
	rounds := 0
	for i, r := range t.rows {
		switch p.kinds[i] {
		case roundRow:
			if p.readRound(r, rounds+1) {
				rounds++
			}
		case totalsRow:
			p.readTotals(r)
		case winnersRow:
			winners := winnerRow{row: r, label: winnerLabel(r, p.round), seatNamed: p.seatNamed, columns: p.players}
			p.claims = append(p.claims, winners.claims(found)...)
		case bellRow:
			r.takeAll()
			p.entries = append(p.entries, newEntry(r, notGiven, bell))
		case noteRow:
		}
		if p.isTooLong() {
			break
		}
	}
	if p.round == notGiven {
		p.warnOfEmptyRow()
	}
	if p.round == notGiven && o.Cells != Totals {
		p.refuseAmbiguousLastRow(rounds)
	}
	return &p.transcript
}

// sortPaperRows says what each row is. Round is the column of the rounds, if any.
func sortPaperRows(t table, round int) []paperRow {
	kinds := make([]paperRow, len(t.rows))
	mayBeNote := true // until a row with play is met, on the way up
	for i, r := range slices.Backward(t.rows) {
		_, isNumbered := roundNumber(r.cell(round))
		hasPlay := isNumbered || slices.ContainsFunc(r.cells, isTurn)
		switch {
		case isBellRow(r):
			kinds[i] = bellRow
		case winnerLabel(r, round) != notGiven:
			kinds[i] = winnersRow
		case totalsLabel(r, round) != notGiven:
			kinds[i] = totalsRow
		case hasPlay, i == 0:
			mayBeNote = false
		case mayBeNote && (round != notGiven || r.number > t.rows[i-1].number+1 || strings.Contains(r.cell(r.firstFilled()), " ")):
			kinds[i] = noteRow
		}
	}
	return kinds
}

// totalsLabel gives the column in which a row is labelled Total, or notGiven.
func totalsLabel(r row, round int) int {
	for at, cell := range r.cells {
		if (at == round || r.cell(round) == "") && cell != "" && !isScore(cell) && isTotal(label(cell)) {
			return at
		}
	}
	return notGiven
}

func (p *paperReader) hasPlayersCell(r row) bool {
	return slices.ContainsFunc(p.players, func(at int) bool { return r.cell(at) != "" })
}

func (p *paperReader) readTotals(r row) {
	r.take(totalsLabel(r, p.round))
	for seat, at := range p.players {
		p.addTotal(r, at, seat, p.seats[seat].Name)
	}
}

// readRound reports whether the row was a round, played or not.
func (p *paperReader) readRound(r row, want int) bool {
	got, isNumbered := roundNumber(r.cell(p.round))
	dates, hasDates := p.facts[colPlayedAt]
	switch {
	case !p.hasPlayersCell(r):
		// All went bust, or the round is yet to come. Anything else is a note.
		isDated := p.round == notGiven && hasDates && r.taken[min(dates, len(r.cells)-1)]
		if !isDated && (!isNumbered || got != want) {
			return false
		}
	case p.round == notGiven:
	case !isNumbered:
		p.found.fault(r.number, "Round", "%s is not a round. Write the round's number here, or Total if these are totals.", quote(r.cell(p.round)))
		p.loseTrack(r)
		p.rounds.lost = true
		return false
	case !p.rounds.agrees(got, want):
		p.found.fault(r.number, "Round", "This says round %d, but round %d comes next. A row may be missing or repeated.", got, want)
	}
	r.take(p.round)
	for seat, at := range p.players {
		p.addTurn(r, at, seat, p.seats[seat].Name)
	}
	return true
}

// warnOfEmptyRow is for a sheet without round numbers, where an empty row may be a round in which all went bust.
func (p *paperReader) warnOfEmptyRow() {
	for i := 1; i < len(p.rows); i++ {
		empty := p.rows[i-1].number + 1
		if p.kinds[i-1] == roundRow && p.kinds[i] == roundRow && p.rows[i].number > empty {
			p.found.warn(empty, "", "Row %d is empty, and empty rows were skipped. If everyone went bust there, write 0 for each.", empty)
			return
		}
	}
}

// refuseAmbiguousLastRow refuses to guess whether a last row that adds up the others is a round or their totals.
func (p *paperReader) refuseAmbiguousLastRow(rounds int) {
	if rounds <= 2 || len(p.entries) == 0 { // after one round, the same points again are no sign
		return
	}
	last, scored := p.entries[len(p.entries)-1].row, false
	sums := make([]int, len(p.seats))
	for _, e := range p.entries {
		if e.kind != played {
			continue
		}
		scored = scored || e.points > 0
		if e.row == last {
			sums[e.seat] -= e.points
		} else {
			sums[e.seat] += e.points
		}
	}
	if scored && !slices.ContainsFunc(sums, func(sum int) bool { return sum != 0 }) {
		p.found.fault(last, "", "This row may be a round or the totals. Add a Round column, with its number or Total.")
		p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return e.row == last })
	}
}
