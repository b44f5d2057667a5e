package sheet

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// idLength is that of the service's own ids.
const idLength = 32

// textMark is the spreadsheets' own sign that what follows is plain text.
const textMark = "'"

// protect marks text that a spreadsheet would run or change, or that an import would take for a label.
func protect(text string) string {
	// Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if i == 0 && needsMark(part) || i > 0 && isFormula(part) {
			parts[i] = textMark + part
		}
	}
	return strings.Join(parts, ";")
}

// unprotect undoes protect. An apostrophe that it would not have put there, as in 't Hooft, stays.
func unprotect(cell string) string {
	if !strings.Contains(cell, textMark) {
		return cell
	}
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if rest := strings.TrimPrefix(part, textMark); i == 0 && needsMark(rest) || i > 0 && isFormula(rest) {
			parts[i] = rest
		}
	}
	return strings.Join(parts, ";")
}

func needsMark(text string) bool {
	if text == "" {
		return false
	}
	// Formulas, numbers, dates, sums of money and error values all start with something else.
	if first, _ := utf8.DecodeRuneInString(text); !unicode.In(first, unicode.Letter, unicode.So) {
		return true
	}
	word := label(text)
	return word == "true" || word == "false" || isDayOfMonth(word) || isHeading(text)
}

func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(norm.NFKC.String(text), `'" `), "=+-@") == 0
}

// isDayOfMonth spots "May 5" and "dec1", which a spreadsheet turns into days.
func isDayOfMonth(word string) bool {
	month := strings.TrimRight(word, "0123456789 /,.")
	if len(month) < len("may") || month == word {
		return false
	}
	for m := time.January; m <= time.December; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), month) {
			return true
		}
	}
	return false
}
