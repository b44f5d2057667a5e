package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	// timeOfDay finds the time that may follow a date.
	timeOfDay = regexp.MustCompile(`(?:T|,? +)(\d{1,2}:\d\d.*)$`)
	// dateFiller finds what stands between a date's day, month and year.
	dateFiller = regexp.MustCompile(`(?:ST|ND|RD|TH)?[ ,./-]+`)
	weekday    = regexp.MustCompile(`^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*[ ,.]+`)
)

// dateOf reads a date, with or without a time, which is UTC unless it says otherwise.
// If the cell has no reading, or several, it says why in place of a time.
func dateOf(cell string) (date time.Time, cause string) {
	exact, err := time.Parse(time.RFC3339, cell)
	if err == nil {
		return exact.UTC(), ""
	}
	day, clock := strings.ToUpper(cell), "0:00"
	match := timeOfDay.FindStringSubmatch(day)
	if match != nil {
		day, clock = strings.TrimSuffix(day, match[0]), strings.ReplaceAll(strings.TrimSuffix(match[1], "UTC"), " ", "")
	}
	day = strings.ReplaceAll(weekday.ReplaceAllString(day, ""), "AUGUST", "AUG") // whose end looks like that of 1st
	day = strings.TrimSpace(dateFiller.ReplaceAllString(day, " "))

	var readings []time.Time
	for _, dayLayout := range []string{
		"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 1 06", "1 2 06", "06 1 2",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "2006 Jan 2",
	} {
		_, err := time.Parse(dayLayout, day)
		if err != nil {
			continue
		}
		for _, clockLayout := range []string{"15:04", "15:04:05", "3:04PM", "3:04:05PM", "15:04Z07:00", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05Z07"} {
			reading, err := time.Parse(dayLayout+" "+clockLayout, day+" "+clock)
			if err == nil && !slices.ContainsFunc(readings, reading.Equal) {
				readings = append(readings, reading.UTC())
			}
		}
	}
	const advice, inWords = "Write the year first, as in 2026-03-14.", "2 January 2006"
	switch len(readings) {
	case 0:
		return time.Time{}, fmt.Sprintf("%s cannot be read as a date. %s", quote(cell), advice)
	case 1:
		return readings[0], ""
	}
	return time.Time{}, fmt.Sprintf("The date %s may be %s or %s. %s", quote(cell), readings[0].Format(inWords), readings[1].Format(inWords), advice)
}
