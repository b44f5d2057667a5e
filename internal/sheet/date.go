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
	monthFirst = regexp.MustCompile(`(\pL{3,})[. ]+(\d\d?)(?:st|nd|rd|th)?,? (\d{4})`)
	// writtenClock finds the hours, minutes, seconds, half of the day and zone of 19:30:00+02:00, 7.30 p.m. or 19h.
	writtenClock = regexp.MustCompile(`^[-,@t ]*(?:at |um )?(\d\d?)(?:[:.h](\d\d)(:\d\d(?:\.\d+)?)?|h|( ?[ap]))` +
		` ?(?:([ap])?\.?m\.?)? ?(?:utc|gmt|uhr|z)? ?(?:([-+]\d\d):?(\d\d)?)?[, ]*$`)
	// months has how their names begin, in the languages of knownLabels.
	months = []string{
		"jan ene gen янв", "feb fév fev фев", "mar mär maa мар", "apr avr abr апр", "may mai mei mag мая", "jun juin giu июн",
		"jul juil lug июл", "aug aoû ago авг", "sep set сен", "oct okt ott out окт", "nov ноя", "dec déc dez dic дек",
	}
)

// datesOf gives what a cell says in each of dateOrders.
func datesOf(cell string) (dates [3]moment) {
	if cell == "" {
		return dates
	}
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
			return slices.ContainsFunc(strings.Fields(starts),
				func(start string) bool { return strings.HasPrefix(b, start) })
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
	clock := clockOf(before + match[10])
	for i, parts := range orders {
		layout := "2 1 2006"
		if len(parts[2]) == 2 {
			layout = "2 1 06"
		}
		if day, err := time.ParseInLocation(layout, strings.Join(parts[:], " "), clock.Location()); err == nil {
			dates[i] = clock
			dates[i].Time = day.Add(clock.Sub(time.Date(clock.Year(), 1, 1, 0, 0, 0, 0, clock.Location())))
		}
	}
	return dates
}

// clockOf reads a time of day, as one on the first of January.
func clockOf(text string) moment {
	match := writtenClock.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return moment{lostTime: strings.ContainsAny(text, digits)}
	}
	layout, half := "15:04:05-0700", strings.TrimSpace(match[4]+match[5])
	if half != "" {
		layout, half = "3:04:05pm-0700", half+"m"
	}
	text = match[1] + ":" + cmp.Or(match[2], "00") + cmp.Or(match[3], ":00") + half + cmp.Or(match[6],
		"+00") + cmp.Or(match[7], "00")
	clock, err := time.ParseInLocation(layout, text, time.UTC)
	return moment{Time: clock, hasTime: err == nil, lostTime: err != nil}
}

func isDate(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !isTurn(cell) && datesOf(cell) != [3]moment{}
}

func isClock(cell string) bool {
	return strings.Contains(cell, ":") && clockOf(cell).hasTime
}

// dateOf reads a date in the sheet's order, or else in the only one that it can have.
func (t table) dateOf(cell string) moment {
	dates := datesOf(cell)
	return cmp.Or(itemAt(dates[:], slices.Index(dateOrders, t.reading[DateOrder])), cmp.Or(dates[:]...))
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
			if !date.IsZero() && !date.Equal(cmp.Or(dates[:]...).Time) {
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
