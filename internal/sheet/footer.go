package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// bellLabel, alone in a row, says that the bell stopped the game.
const bellLabel = "Bell"

func isBellRow(r row) bool {
	return r.countFilled() == 1 && label(r.cell(r.firstFilled())) == label(bellLabel)
}

// labelAt gives the column in which a row would be labelled: that of the rounds, or else its first that is filled.
func (t table) labelAt(r row) int {
	if t.layout != across && t.cell(r, colRound) != "" {
		return t.at(colRound)
	}
	return r.firstFilled()
}

// labelOf gives what a row is labelled as, or "".
func (t table) labelOf(r row) string { return known(r.cell(t.labelAt(r))) }

// readFooter reads a row that says Bell or names the winner, unless it is a turn, and reports whether it is either.
func (t table) readFooter(r row, game *transcript, isNoTurn bool) bool {
	switch {
	case !isNoTurn:
		return false
	case isBellRow(r) && (game.paper || game.find(t.nameIn(r)) == notGiven):
		r.take(r.firstFilled())
		game.entries = append(game.entries, newEntry(r, notGiven, bell))
	case t.labelOf(r) == colWinner:
		t.readWinners(r, game)
	default:
		return false
	}
	return true
}

// readWinners reads a row that names the winner, or that has a mark in the winner's column.
func (t table) readWinners(r row, game *transcript) {
	labelAt, unknown := t.labelAt(r), notGiven
	for _, at := range r.where(isFilled) {
		seats, seatAbove := seatsIn(r.cell(at), game), game.find(t.header.cell(at))
		won, isMark := verdictOf(r.cell(at))
		switch {
		case at == labelAt && r.countFilled() > 1:
			continue
		case seats != nil:
			won = true
		case isMark && seatAbove != notGiven:
			seats = []int{seatAbove}
		case at != labelAt && isProse(r.cell(at)):
			unknown = at
		}
		for _, seat := range seats {
			game.claims = append(game.claims, claim{row: r.number, seat: seat, column: letters(at), won: won})
			r.take(at)
			r.take(labelAt)
		}
	}
	if !slices.Contains(r.taken, true) && unknown != notGiven {
		t.found.fault(r.number, letters(unknown), "The winner is given as %s, who is not one of the players.",
			quote(r.cell(unknown)))
	}
}

// betweenNames finds what separates the winners of a team in one cell.
var betweenNames = regexp.MustCompile(`[,;&/+]| and `)

// seatsIn gives nil unless the cell holds only players' names.
func seatsIn(cell string, game *transcript) (seats []int) {
	if seat := game.find(cell); seat != notGiven {
		return []int{seat}
	}
	for _, name := range betweenNames.Split(cell, maxColumns) {
		seats = append(seats, game.find(strings.TrimSpace(name)))
	}
	if slices.Contains(seats, notGiven) {
		return nil
	}
	return seats
}

// verdictOf reads a mark that says whether someone won.
func verdictOf(cell string) (won, isMark bool) {
	switch label(cell) {
	case "true", "yes", "y", "1", "x", "*", "✓", "✔", "won", "win", "winner":
		return true, true
	case "false", "no", "n", "0", "lost":
		return false, true
	}
	return false, false
}

// readsAsNote tells a remark under a sheet from the name of a player who has no points yet.
func readsAsNote(r, above row) bool {
	const longestName = 2 // in words
	return r.number > above.number+1 || len(strings.Fields(r.cell(r.firstFilled()))) > longestName
}
