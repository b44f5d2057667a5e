package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// moment is a date as a sheet gives it, in UTC unless it says otherwise. It is zero if there is none.
type moment struct {
	time.Time
	// hasTime is set if it came with a time of day, and lostTime if with one that cannot be read.
	hasTime, lostTime bool
}

func (m moment) day() string { return m.Format(time.DateOnly) }

// isNear reports whether two rows may be of one game: they are of one day, or on the two sides of a midnight.
func (m moment) isNear(other moment) bool {
	return m.day() == other.day() || m.hasTime && other.hasTime && m.Sub(other.Time).Abs() < 6*time.Hour
}

// dateOrders are the answers to DateOrder.
var dateOrders = []string{"dmy", "mdy", "ymd"}

var (
	// writtenDate finds the three parts of 14/03/26, 14th March 2026, March 14, 2026 or 20260314, and what follows.
	writtenDate = regexp.MustCompile(`(?:^|[^\d:])(?:` +
		`(\d{1,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d{1,4})日?|` +
		`(\d{1,4})(?:st|nd|rd|th|er)?[-/. ]*(?:of |de )?(\pL{3,})[-/., ]+(?:de )?(\d{1,4})|` +
		`(\d{4})(\d\d)(\d\d))(:?$|:?[^\d:].*)`)
	monthFirst  = regexp.MustCompile(`(\pL{3,})[. ]+(\d\d?)(?:st|nd|rd|th)?,? (\d{4})`)
	clockFiller = regexp.MustCompile(`^[-,@T ]*(?:AT|UM)?|UTC|GMT|UHR|[ ]|\.$`)
	// months has how their names begin, in the languages of knownLabels.
	months = []string{
		"jan ene gen янв", "feb fév fev фев", "mar mär maa мар", "apr avr abr апр", "may mai mei mag мая", "jun juin giu июн",
		"jul juil lug июл", "aug aoû ago авг", "sep set сен", "oct okt ott out окт", "nov ноя", "dec déc dez dic дек",
	}
)

// datesOf gives what a cell says in each of dateOrders.
func datesOf(cell string) (dates [3]moment) {
	if exact, err := time.Parse(time.RFC3339, cell); err == nil {
		date := moment{Time: exact, hasTime: true}
		return [3]moment{date, date, date}
	}
	text := monthFirst.ReplaceAllString(strings.ToLower(plainDigits(unprotect(cell))), "$2 $1 $3")
	match := writtenDate.FindStringSubmatch(text)
	if match == nil {
		return dates
	}
	a, b, c := match[1]+match[4]+match[7], match[2]+match[5]+match[8], match[3]+match[6]+match[9]
	orders := [3][3]string{{a, b, c}, {b, a, c}, {c, b, a}}
	if match[5] != "" {
		b = strconv.Itoa(1 + slices.IndexFunc(months, func(starts string) bool {
			return slices.ContainsFunc(strings.Fields(starts), func(start string) bool { return strings.HasPrefix(b, start) })
		}))
		orders = [3][3]string{{a, b, c}, {a, b, c}, {a, b, c}}
	}
	if len(a) == 4 {
		orders = [3][3]string{{c, b, a}, {c, b, a}, {c, b, a}}
	}
	before, _, _ := strings.Cut(text, match[0])
	if !strings.Contains(before, ":") || strings.ContainsAny(match[10], digits) {
		before = ""
	}
	for i, parts := range orders {
		for _, layout := range []string{"2 1 2006", "2 1 06"} {
			if day, err := time.Parse(layout, strings.Join(parts[:], " ")); err == nil {
				dates[i] = withClock(day, before+match[10])
			}
		}
	}
	return dates
}

func withClock(day time.Time, text string) moment {
	if !strings.ContainsAny(text, digits) {
		return moment{Time: day}
	}
	text = strings.Replace(clockFiller.ReplaceAllString(strings.ToUpper(text), ""), ".M", "M", 1)
	for _, clock := range []string{"15:04", "15:04:05", "3:04PM", "3:04:05PM", "3PM", "3.04PM", "15.04", "15H04", "15H"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			date, err := time.Parse(time.DateOnly+" "+clock+zone, day.Format(time.DateOnly)+" "+strings.TrimSuffix(text, ","))
			if err == nil {
				return moment{Time: date, hasTime: true}
			}
		}
	}
	return moment{Time: day, lostTime: true}
}

func isDate(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !isTurn(cell) && datesOf(cell) != [3]moment{}
}

func isClock(cell string) bool {
	return strings.Contains(cell, ":") && withClock(time.Time{}, cell).hasTime
}

// dateOf reads a date in the sheet's order, or else in the only one that it can have.
func (t table) dateOf(cell string) moment {
	dates := datesOf(cell)
	return cmp.Or(itemAt(dates[:], slices.Index(dateOrders, t.reading[DateOrder])), dates[0], dates[1], dates[2])
}

// chooseDateOrder judges by all of a sheet's dates: one such as 28/03/2026 rules out an order for the others too.
func (t table) chooseDateOrder(lines []line) {
	var (
		example  string
		ruledOut [3]bool
	)
	judge := func(cell string) {
		dates := datesOf(cell)
		for i, date := range dates {
			ruledOut[i] = ruledOut[i] || date.IsZero() && dates != [3]moment{}
			if !date.IsZero() && !date.Equal(t.dateOf(cell).Time) {
				example = cmp.Or(example, cell)
			}
		}
	}
	last := t.noted[colPlayedAt].text
	judge(last)
	for _, l := range lines {
		if cell := l.cell(t.at(colPlayedAt)); cell != last {
			last = cell
			judge(cell)
		}
	}
	var answers []answer
	for i, date := range datesOf(example) {
		if !date.IsZero() && (!ruledOut[i] || !slices.Contains(ruledOut[:], false)) {
			detail := fmt.Sprintf("%s is %s.", quote(example), date.Format("2 January 2006"))
			answers = append(answers, answer{value: dateOrders[i], detail: detail})
		}
	}
	if answers != nil {
		t.choose(DateOrder, answers...)
	}
}
