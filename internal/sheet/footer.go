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

// winnerLabel gives the column in which a row is labelled Winner, or notGiven. Round is the column of the rounds, if any.
func winnerLabel(r row, round int) int {
	at := round
	if r.cell(round) == "" {
		at = r.firstFilled()
	}
	if slices.Contains([]string{"winner", "winners", "won by"}, label(r.cell(at))) {
		return at
	}
	return notGiven
}

// betweenNames finds what separates the winners of a team in one cell.
var betweenNames = regexp.MustCompile(`[,;&/+]| and `)

// winnerRow reads a row that names the winner, or that has a mark in the winner's column.
type winnerRow struct {
	row
	label int
	// seatNamed gives notGiven for a name that is no player's. Columns has the column of each seat, if the layout has those.
	seatNamed func(name string) int
	columns   []int
}

func (w winnerRow) claims(found *findings) []claim {
	var claims []claim
	unknown := notGiven
	for at, cell := range w.cells {
		named, seatAbove := w.seatsIn(cell), slices.Index(w.columns, at)
		won, isMark := verdictOf(cell)
		switch {
		case cell == "", at == w.label && w.countFilled() > 1:
			continue
		case named != nil:
			for _, seat := range named {
				claims = append(claims, claim{row: w.number, seat: seat, column: letters(at), won: true})
			}
		case isMark && seatAbove != notGiven:
			claims = append(claims, claim{row: w.number, seat: seatAbove, column: letters(at), won: won})
		default:
			if unknown == notGiven && at != w.label && isProse(cell) {
				unknown = at
			}
			continue
		}
		w.take(at)
		w.take(w.label)
	}
	if claims == nil && unknown != notGiven {
		found.fault(w.number, letters(unknown), "The winner is given as %s, who is not one of the players.", quote(w.cell(unknown)))
	}
	return claims
}

// seatsIn gives nil unless the cell holds only players' names.
func (w winnerRow) seatsIn(cell string) []int {
	names := []string{cell}
	if w.seatNamed(cell) == notGiven {
		names = betweenNames.Split(cell, maxColumns)
	}
	var seats []int
	for _, name := range names {
		seat := w.seatNamed(strings.TrimSpace(name))
		if seat == notGiven {
			return nil
		}
		seats = append(seats, seat)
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
