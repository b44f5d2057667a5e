package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/pig/internal/domain"
)

// maxSurveyed bounds a worksheet's merged cells and formulas without a value.
const maxSurveyed = 200_000

// survey has what excelize's stream of rows does not tell of a worksheet. Its other calls would, but they load the
// whole worksheet, at some twenty times its size. The stream also ends without an error where the file is broken.
type survey struct {
	// mergedDown has, by row, the cells that are merged with those below them.
	mergedDown map[int][]span
	// unsaved has, by row, the columns of the formulas whose values are not in the file.
	unsaved map[int][]int
	count   int

	// zeroIsUnsaved is set for a workbook that asks to be worked out when opened: its writer has put 0 for each value.
	zeroIsUnsaved bool
	row, column   int // of the cell being read, from 1
	cell          surveyedCell
}

type span struct{ column, lastRow int }

type surveyedCell struct {
	hasFormula, isText, hasValue, inValue bool
	value                                 string
}

const depthOfRow = 3

func surveyWorksheet(part *zip.File, zeroIsUnsaved bool, yield func() error) (*survey, error) {
	s := &survey{mergedDown: map[int][]span{}, unsaved: map[int][]int{}, zeroIsUnsaved: zeroIsUnsaved}
	return s, walkPart(part, depthOfRow, yield, s.visit)
}

func (s *survey) visit(token xml.Token) error {
	if s.count > maxSurveyed {
		return domain.Refuse(domain.TooLarge, "This worksheet has too many merged cells or formulas. %s", copyAdvice)
	}
	switch token := token.(type) {
	case xml.StartElement:
		return s.begin(token)
	case xml.CharData:
		if s.cell.hasFormula && s.cell.inValue {
			s.cell.value = string(token)
		}
	case xml.EndElement:
		s.cell.inValue = false
		isEmptyText := s.cell.isText && s.cell.hasValue // which a formula may well give
		hasNoValue := s.cell.value == "" && !isEmptyText || s.cell.value == "0" && s.zeroIsUnsaved
		if token.Name.Local == "c" && s.cell.hasFormula && hasNoValue {
			s.unsaved[s.row] = append(s.unsaved[s.row], s.column-1)
			s.count++
		}
	}
	return nil
}

func (s *survey) begin(element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		return s.beginRow(attribute(element, "r"))
	case "c":
		s.cell = surveyedCell{isText: attribute(element, "t") == "str"}
		return s.beginCell(attribute(element, "r"))
	case "f":
		s.cell.hasFormula = true
	case "v":
		s.cell.hasValue, s.cell.inValue = true, true
	case "mergeCell":
		s.noteMerged(attribute(element, "ref"))
	}
	return nil
}

// beginRow and beginCell insist on the order that the stream relies on. A row or a cell without a place is the next.
func (s *survey) beginRow(place string) error {
	number, err := s.row+1, error(nil)
	if place != "" {
		number, err = strconv.Atoi(place)
	}
	if err != nil || number <= s.row || number > excelize.TotalRows {
		return errDamaged()
	}
	s.row, s.column = number, 0
	return nil
}

func (s *survey) beginCell(place string) error {
	column, err := s.column+1, error(nil)
	if place != "" {
		column, err = excelize.ColumnNameToNumber(strings.TrimRight(place, "0123456789"))
	}
	if err != nil || column <= s.column || column > maxWidth {
		return errDamaged()
	}
	s.column = column
	return nil
}

func (s *survey) noteMerged(area string) {
	first, last, _ := strings.Cut(area, ":")
	column, top, firstErr := excelize.CellNameToCoordinates(first)
	_, bottom, lastErr := excelize.CellNameToCoordinates(last)
	if firstErr == nil && lastErr == nil && bottom > top && column <= maxColumns {
		s.mergedDown[top] = append(s.mergedDown[top], span{column: column - 1, lastRow: bottom})
		s.count++
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

var errHasValue = errors.New("the worksheet has a value")

// isBlank reports whether a worksheet has no value at all. It reads only as far as the first.
func isBlank(part *zip.File, yield func() error) bool {
	err := walkPart(part, depthOfRow, yield, func(token xml.Token) error {
		element, _ := token.(xml.StartElement)
		if element.Name.Local == "v" || element.Name.Local == "is" {
			return errHasValue
		}
		return nil
	})
	return err == nil
}
