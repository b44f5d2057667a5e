package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A workbook keeps a date as a number of days, which only its cell's format tells from any other number. excelize gives either
// all cells as they are shown (13 for 12.5, 03/04/26 for a date) or none. So the formats are replaced before the cells are read.

// dateMark starts the text of a date's cell. It is a character for private use.
const dateMark = "\uE000"

var (
	// literalsOfFormat finds what a number format shows as it stands, and its colours and conditions.
	literalsOfFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	partsOfDate      = regexp.MustCompile(`(?i)[ymdhs]`)
)

// dropNumberFormats makes each number read as its value, however it is shown, and puts dateMark before each date.
func dropNumberFormats(file *excelize.File) error {
	const noFormat = 163 // an id between the built-in formats and the custom ones
	styles := file.Styles
	if styles.CellXfs == nil {
		return nil
	}
	isDate := map[int]bool{}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		for id := builtIn[0]; id <= builtIn[1]; id++ {
			isDate[id] = true
		}
	}
	if styles.NumFmts != nil {
		for _, custom := range styles.NumFmts.NumFmt {
			isDate[custom.NumFmtID] = partsOfDate.MatchString(literalsOfFormat.ReplaceAllString(custom.FormatCode, ""))
		}
	}
	styles.NumFmts = nil
	var dates []int
	for i, style := range styles.CellXfs.Xf {
		if style.NumFmtID != nil && isDate[*style.NumFmtID] {
			dates = append(dates, i)
		}
		styles.CellXfs.Xf[i].NumFmtID = new(noFormat)
	}
	if dates == nil {
		return nil
	}
	marked, err := file.NewStyle(&excelize.Style{CustomNumFmt: new(`"` + dateMark + `"0.0000000000`)})
	if err != nil {
		return err
	}
	for _, i := range dates {
		styles.CellXfs.Xf[i].NumFmtID = styles.CellXfs.Xf[marked].NumFmtID
	}
	return nil
}

// writeDates turns the marked numbers of a row into dates, year first. excelize's own would lose the milliseconds.
func writeDates(file *excelize.File, cells []string) {
	for at, cell := range cells {
		number, isMarked := strings.CutPrefix(cell, dateMark)
		if !isMarked {
			continue
		}
		days, err := strconv.ParseFloat(number, 64)
		if err != nil {
			continue
		}
		wholeDays, fraction := math.Modf(days)
		properties := file.WorkBook.WorkbookPr
		date, _ := excelize.ExcelDateToTime(wholeDays, properties != nil && properties.Date1904) // fails only below zero, where the sign comes first
		clock := time.Duration(fraction * float64(24*time.Hour)).Round(time.Millisecond)
		cells[at] = strings.TrimSuffix(date.Add(clock).Format(time.RFC3339Nano), "T00:00:00Z")
	}
}
