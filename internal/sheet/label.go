package sheet

import (
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// The columns of the long layout that an import reads.
const (
	colRound    = "round"
	colPlayer   = "player"
	colRolls    = "rolls"
	colOutcome  = "outcome"
	colPoints   = "points"
	colScore    = "score"
	colTeam     = "team"
	colPlayerID = "player_external_id"
	colGame     = "game_id"
	colVariant  = "variant"
	colTarget   = "target"
	colEnding   = "ending"

	colExternalID = "external_id"
	colPlayedAt   = "played_at"
	colStatus     = "status"
	colWinner     = "winner"
	colStoppedBy  = "stopped_by"
	colSeating    = "seating"
)

// label folds a heading or a keyword, so that "Timed out:" and "timed_out" are one.
func label(cell string) string {
	words := strings.FieldsFunc(domain.NameKey(cell), func(r rune) bool { return strings.ContainsRune(" _-:", r) })
	return strings.Join(words, " ")
}

// columnOf gives the column that a label names, or "".
func columnOf(word string) string {
	switch word {
	case colRound, "rounds", "rnd", "round no", "round number", "round #":
		return colRound
	case colPlayer, "players", "player name", "name":
		return colPlayer
	case colRolls, "roll":
		return colRolls
	case colPoints, "point", "pts", "turn points":
		return colPoints
	case "game id", "game":
		return colGame
	case "player external id":
		return colPlayerID
	case "external id":
		return colExternalID
	case "played at", "played on", "date", "date played":
		return colPlayedAt
	case "stopped by":
		return colStoppedBy
	case colOutcome, colScore, colTeam, colVariant, colTarget, colEnding, colStatus, colWinner, colSeating:
		return word
	}
	return ""
}

// isAside reports whether a game's turns are played the same without a column.
func isAside(column string) bool {
	return slices.Contains([]string{colExternalID, colPlayedAt, colStatus, colWinner, colStoppedBy, colSeating}, column)
}

// countsRounds reports whether a label may head the round numbers of a paper sheet.
func countsRounds(word string) bool {
	return columnOf(word) == colRound || word == "turn" || word == "#" || word == "no"
}

// isTotal reports whether a label marks a row of totals.
func isTotal(word string) bool {
	switch word {
	case "total", "totals", "subtotal", "grand total", "sum", "final", "final score", "total score", "total points", colScore:
		return true
	}
	return false
}

// isHeading reports whether a label is more likely to head a column than to name a player.
func isHeading(word string) bool {
	switch word {
	case "note", "notes", "remark", "remarks", "comment", "comments", "time", "table", "leader":
		return true
	}
	lastWord := word[strings.LastIndex(word, " ")+1:] // as in "Alice total"
	return columnOf(word) != "" || countsRounds(word) || isTotal(word) || isTotal(lastWord)
}
