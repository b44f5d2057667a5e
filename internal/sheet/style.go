package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// style is what counts of a cell's looks. A date is a number of days, which only its format tells from any other.
type style struct {
	isDate, hasClock bool
	// padded is a format such as 00000 or "S"-000, which makes an id of a number.
	padded string
	mark   mark
}

var (
	// literalsOfFormat finds what a number format shows as it stands, and its colours and conditions.
	literalsOfFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	partsOfDate      = regexp.MustCompile(`(?i)[ymdhs]`)
	paddedFormat     = regexp.MustCompile(`^(?:"[^"0]*"|\\[^0]|[- ])*00(?:0|"[^"0]*"|\\[^0]|[- ])*$`)
)

func (b *workbook) readStyles(listed archive) error {
	var part struct {
		Formats []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Fonts []struct {
			Strike *struct {
				Value string `xml:"val,attr"`
			} `xml:"strike"`
		} `xml:"fonts>font"`
		Cells []struct {
			Font   int `xml:"fontId,attr"`
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	err := listed.decodePart("xl/styles.xml", &part)
	const dateAndTime = 22
	formats := map[int]style{}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		for id := builtIn[0]; id <= builtIn[1]; id++ {
			formats[id] = style{isDate: true, hasClock: id == dateAndTime}
		}
	}
	for _, format := range part.Formats {
		code := literalsOfFormat.ReplaceAllString(format.Code, "")
		formats[format.ID] = style{
			isDate: partsOfDate.MatchString(code), hasClock: strings.ContainsAny(code, "hH"),
			padded: strings.NewReplacer(`"`, "", `\`, "").Replace(paddedFormat.FindString(format.Code)),
		}
	}
	for _, cell := range part.Cells {
		s := formats[cell.Format]
		if strike := itemAt(part.Fonts, cell.Font).Strike; strike != nil && isOn(strike.Value) {
			s.mark = struckMark
		}
		b.styles = append(b.styles, s)
	}
	return err
}

// show writes a number by its value, however it is rounded on the screen, and a date with its year first.
func (s style) show(stored string, from1904 bool) string {
	const lastDay = 2_958_465 // in 9999
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil:
		return stored
	case s.isDate && value >= 0 && value <= lastDay:
		days, fraction := math.Modf(value)
		date, _ := excelize.ExcelDateToTime(days, from1904) // it fails only below zero
		date = date.Add(time.Duration(fraction * float64(24*time.Hour)).Round(time.Millisecond))
		if days == 0 {
			return date.Format(time.TimeOnly)
		} else if fraction == 0 && !s.hasClock {
			return date.Format(time.DateOnly)
		}
		return date.Format(time.RFC3339Nano)
	case s.padded != "" && strings.Trim(stored, digits) == "" && len(stored) <= digitsOfSpreadsheet:
		shown, first := []byte(s.padded), strings.IndexByte(s.padded, '0')
		for at := len(shown) - 1; at >= 0 && stored != ""; at-- {
			if shown[at] == '0' {
				shown[at], stored = stored[len(stored)-1], stored[:len(stored)-1]
			}
		}
		return string(shown[:first]) + stored + string(shown[first:])
	}
	return strconv.FormatFloat(value, 'G', digitsOfSpreadsheet, 64)
}

// digitsOfSpreadsheet is as many as it keeps of a number.
const digitsOfSpreadsheet = 15
