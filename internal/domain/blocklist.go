package domain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// SearchKey is [NameKey] without accents, and without control characters.
func SearchKey(text string) string {
	return strings.Map(func(r rune) rune {
		// Only the accents of Latin, Greek and Cyrillic go. In other scripts such marks are vowels.
		const firstAccent, lastAccent = 0x0300, 0x036F
		if firstAccent <= r && r <= lastAccent || unicode.IsControl(r) {
			return -1
		}
		return r
	}, plainLetters.Replace(norm.NFD.String(NameKey(text))))
}

// plainLetters covers the letters whose accent Unicode does not take apart.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ß", "ss", "æ", "ae", "œ", "oe")

// Blocklist is the words and phrases that no name may have. The zero Blocklist allows every name.
type Blocklist struct {
	phrases map[string]bool
	// longest is the number of words of the longest phrase.
	longest int
}

// NewBlocklist reads a list with a word or a phrase on each line, or several with commas between. A # begins a comment.
func NewBlocklist(text string) Blocklist {
	list := Blocklist{phrases: map[string]bool{}}
	for _, line := range splitAt(text, "\r\n") {
		line, _, _ = strings.Cut(line, "#")
		for _, entry := range splitAt(line, ",;\t") {
			if words := wordsOf(strings.ReplaceAll(entry, `"`, "")); len(words) > 0 {
				list.phrases[strings.Join(words, " ")] = true
				list.longest = max(list.longest, len(words))
			}
		}
	}
	return list
}

func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// Len gives the number of words and phrases.
func (b Blocklist) Len() int { return len(b.phrases) }

// wordsOf splits a text into runs of letters, runs of digits, and single signs such as $. Spaces and the marks that join words are dropped.
func wordsOf(text string) []string {
	var spaced strings.Builder
	isLetter := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }
	var last rune
	for _, r := range SearchKey(text) {
		if !isVisible(r) && r != ' ' {
			continue
		}
		goesOn := isLetter(last) && isLetter(r) || unicode.IsDigit(last) && unicode.IsDigit(r)
		if !goesOn {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return splitAt(spaced.String(), " -_.,'")
}

// Allows reports whether a name has none of the list's entries as whole words. Single letters in a row, as in b.a.d, also count as one word.
func (b Blocklist) Allows(name string) bool {
	if len(b.phrases) == 0 {
		return true
	}
	words := wordsOf(name)
	var spelt string
	for i, word := range words {
		for end := i + 1; end <= min(len(words), i+b.longest); end++ {
			if b.phrases[strings.Join(words[i:end], " ")] {
				return false
			}
		}
		spelt += word
		if utf8.RuneCountInString(word) > 1 {
			spelt = ""
		}
		if b.phrases[spelt] {
			return false
		}
	}
	return true
}

// Check refuses a name that the list does not allow. The field is where the refusal points.
func (b Blocklist) Check(field, name string) error {
	if b.Allows(name) {
		return nil
	}
	refusal := Refuse(NameRefused, "The name %q is not allowed here. Choose another.", name)
	refusal.Faults = []Fault{{Field: field, Detail: refusal.Detail}}
	return refusal
}

// CheckSeats checks the names and the teams that were typed for seats. A league's members were checked on its roster.
func (b Blocklist) CheckSeats(seats []Seat) error {
	for i, seat := range seats {
		if err := b.Check(seatField(i, "name"), seat.Name); err != nil && seat.MemberID == "" {
			return err
		}
		if err := b.Check(seatField(i, "team"), seat.Team); err != nil {
			return err
		}
	}
	return nil
}

// CheckAmendment checks the new names of seats.
func (b Blocklist) CheckAmendment(amend Amend) error {
	for i, seat := range amend.Seats {
		if seat.Name == nil {
			continue
		}
		if err := b.Check(seatField(i, "name"), *seat.Name); err != nil {
			return err
		}
	}
	return nil
}
