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
	isDate bool
}

var (
	// literalsOfFormat finds what a number format shows as it stands, and its colours and conditions.
	literalsOfFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	partsOfDate      = regexp.MustCompile(`(?i)[ymdhs]`)
)

func (b *workbook) readStyles(listed archive) error {
	var part struct {
		Formats []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Cells []struct {
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	err := listed.decodePart("xl/styles.xml", &part)
	formats := map[int]style{}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		for id := builtIn[0]; id <= builtIn[1]; id++ {
			formats[id] = style{isDate: true}
		}
	}
	for _, format := range part.Formats {
		formats[format.ID] = style{isDate: partsOfDate.MatchString(literalsOfFormat.ReplaceAllString(format.Code, ""))}
	}
	for _, cell := range part.Cells {
		b.styles = append(b.styles, formats[cell.Format])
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
		return strings.TrimSuffix(date.Format(time.RFC3339Nano), "T00:00:00Z")
	}
	return strconv.FormatFloat(value, 'G', digitsOfSpreadsheet, 64)
}

// digitsOfSpreadsheet is as many as it keeps of a number.
const digitsOfSpreadsheet = 15
