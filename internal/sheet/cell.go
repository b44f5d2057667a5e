package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/pig/internal/domain"
)

// number reads a whole number as a spreadsheet may show it: 13, 13.0, 13,00 or 1.3E+01.
func number(cell string) (int, bool) {
	const longest, largest, thousands = 24, 1e9, 3
	const slack = 1e-12 // a formula may give 12.999999999999998
	if cell == "" {
		return 0, false
	}
	if n, err := strconv.ParseUint(cell, 10, 30); err == nil {
		return int(n), true
	}
	text := strings.Replace(domain.NameKey(cell), ",", ".", 1)
	if len(text) > longest || strings.Trim(text, "0123456789.e+-") != "" {
		return 0, false
	}
	if _, decimals, _ := strings.Cut(text, "."); len(decimals) == thousands && !strings.Contains(decimals, "e") {
		return 0, false // 2.000 is two in some countries and two thousand in others
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value < 0 || value > largest || math.Abs(value-math.Round(value)) > slack {
		return 0, false
	}
	return int(math.Round(value)), true
}

// roundLabel finds the number in "Round 3", "R3", "Turn #3" or "3rd round".
var roundLabel = regexp.MustCompile(`^(?:round|rnd|rd|r|turn)?[ .#]*(\d{1,9})(?:st|nd|rd|th)?(?: round)?$`)

func roundNumber(cell string) (int, bool) {
	round, isNumber := number(cell)
	if isNumber || cell == "" || cell[0] == '-' || cell[0] == '.' {
		return round, isNumber
	}
	match := roundLabel.FindStringSubmatch(label(cell))
	if match == nil {
		return 0, false
	}
	return number(match[1])
}

// isWordForBust knows the game's own word and its like. They are also fair names and titles, which 0 and X are not.
func isWordForBust(word string) bool {
	switch word {
	case "pig", "pigged", "pig out", "pigged out", "oink", "🐷", "🐖", "zero", "nil":
		return true
	}
	return false
}

// outcomeOf reads a word or a mark for how a turn ended, or gives "".
func outcomeOf(cell string) domain.Outcome {
	word := label(cell)
	if isWordForBust(word) {
		return domain.Bust
	}
	switch word {
	case "":
		if strings.HasPrefix(domain.NameKey(cell), "-") {
			return domain.Bust
		}
	case "held", "hold", "banked", "bank":
		return domain.Held
	case "bust", "busted", "x", "×", "✗", "0":
		return domain.Bust
	case "wiped", "wipe":
		return domain.Wiped
	case "timed out", "timeout":
		return domain.TimedOut
	case "resigned", "resign":
		return domain.OutcomeResigned
	}
	return ""
}

// turnOf reads a cell that holds a turn's points, or a mark for a turn without any.
func turnOf(cell string) (points int, mark domain.Outcome, ok bool) {
	if points, ok := number(cell); ok {
		return points, "", true
	}
	mark = outcomeOf(cell)
	return 0, mark, mark != "" && mark != domain.Held
}

func isTurn(cell string) bool {
	_, _, ok := turnOf(cell)
	return ok
}

// isScore reports whether a cell is a turn wherever it stands.
func isScore(cell string) bool {
	_, isNumber := number(cell)
	return isNumber || isTurn(cell) && !isWordForBust(label(cell))
}

// rollsOf reads "4 6 3" or "3+4 2+2". Whether dice can show those faces is for the domain to say.
func rollsOf(cell string) ([][]int, bool) {
	if !strings.Contains(cell, " ") {
		if face, ok := number(cell); ok {
			return [][]int{{face}}, true
		}
	}
	text := strings.ReplaceAll(strings.ReplaceAll(domain.NameKey(cell), " +", "+"), "+ ", "+")
	var rolls [][]int
	for roll := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ',' || r == ';' }) {
		var faces []int
		for die := range strings.SplitSeq(roll, "+") {
			face, err := strconv.Atoi(die)
			if err != nil {
				return nil, false
			}
			faces = append(faces, face)
		}
		rolls = append(rolls, faces)
	}
	return rolls, len(rolls) > 0
}

// eventsAtLeast counts a turn and its rolls by the single spaces between digits, without reading them.
func eventsAtLeast(rolls string) int {
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	gaps := 0
	for i := 1; i+1 < len(rolls); i++ {
		if rolls[i] == ' ' && isDigit(rolls[i-1]) && isDigit(rolls[i+1]) {
			gaps++
		}
	}
	if gaps == 0 {
		return 0
	}
	return gaps + 2 // one more roll than gaps, and the turn's end
}
