package sheet

import (
	"cmp"
	"encoding/xml"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/pig/internal/domain"
)

// unsavedFormula stands in the grid for a formula whose value is not in the file.
const unsavedFormula = "=(a formula)"

var errEnoughRows = errors.New("enough rows have been read")

// worksheetReader makes a grid of a worksheet's XML, in one pass.
type worksheetReader struct {
	*workbook
	grid     *grid
	mostRows int

	row     int // from 1
	cells   []string
	rowSize int

	// The rest is about the cell being read.
	kind                 string
	style                style
	hasFormula, hasValue bool
	text                 cellText
}

// read reads up to so many rows that are not empty.
func (b *workbook) read(w worksheet, rows int) (*grid, error) {
	r := worksheetReader{workbook: b, grid: &grid{most: b.most}, mostRows: rows}
	if err := walkPart(w.part, b.source.yield, r.visit); err != nil && !errors.Is(err, errEnoughRows) {
		return nil, err
	}
	return r.grid, nil
}

func (r *worksheetReader) visit(token xml.Token) error {
	r.text.visit(token)
	switch token := token.(type) {
	case xml.StartElement:
		return r.begin(token)
	case xml.EndElement:
		switch {
		case token.Name.Local == "c":
			return r.endCell()
		case token.Name.Local == "row" && len(r.grid.lines) >= r.mostRows:
			return errEnoughRows
		case token.Name.Local == "row":
			return r.grid.add(r.row, r.cells)
		}
	}
	return nil
}

// begin insists that rows and cells come in order. One that names no place is the next.
func (r *worksheetReader) begin(element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		number := numberIn(element, "r", r.row+1)
		if number <= r.row || number > excelize.TotalRows {
			return errDamaged()
		}
		r.row, r.cells, r.rowSize = number, r.cells[:0], 0
	case "c":
		column := len(r.cells) + 1
		if place := attribute(element, "r"); place != "" {
			column, _ = excelize.ColumnNameToNumber(strings.TrimRight(place, "0123456789"))
		}
		if column <= len(r.cells) || column > maxWidth {
			return errDamaged()
		}
		r.cells = append(r.cells, make([]string, column-len(r.cells))...)
		r.kind, r.style = attribute(element, "t"), itemAt(r.styles, numberIn(element, "s", 0))
		r.hasFormula, r.hasValue = false, false
	case "f":
		r.hasFormula = true
	case "v":
		r.hasValue = true
	case "mergeCell":
		first, last, _ := strings.Cut(attribute(element, "ref"), ":")
		column, top, firstErr := excelize.CellNameToCoordinates(first)
		_, bottom, lastErr := excelize.CellNameToCoordinates(last)
		if firstErr == nil && lastErr == nil && bottom > top {
			return r.grid.mergeDown(column-1, top, bottom)
		}
	}
	return nil
}

func (r *worksheetReader) endCell() error {
	text := r.text.take()
	isEmptyText := r.kind == "str" && r.hasValue // which a formula may well give
	switch {
	case len(r.cells) == 0:
		return errDamaged()
	case r.hasFormula && (text == "" && !isEmptyText || text == "0" && r.Calculation.OnLoad):
		text = unsavedFormula
	case text == "":
	case r.kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || index < 0 || index >= len(r.texts) {
			return errDamaged()
		}
		text = r.texts[index]
	case r.kind == "b":
		text = strconv.FormatBool(text == "1")
	case cmp.Or(r.kind, "n") == "n":
		text = r.style.show(text, r.Properties.From1904)
	}
	r.cells[len(r.cells)-1] = text
	r.rowSize += len(text)
	if r.rowSize > maxPartBytes {
		return domain.Refuse(domain.TooLarge, "Row %d holds too much text. %s", r.row, copyAdvice)
	}
	return nil
}

// cellText gathers the text of a cell, which may come in runs.
type cellText struct {
	text                   []byte
	inText, inReadingGuide bool
}

func (c *cellText) visit(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		c.inText = token.Name.Local == "t" || token.Name.Local == "v"
		c.inReadingGuide = c.inReadingGuide || token.Name.Local == "rPh"
	case xml.EndElement:
		c.inText = false
		c.inReadingGuide = c.inReadingGuide && token.Name.Local != "rPh"
	case xml.CharData:
		if c.inText && !c.inReadingGuide && len(c.text) < maxPartBytes {
			c.text = append(c.text, token...)
		}
	}
}

// escapedCharacter is how a workbook writes a character that XML cannot hold.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// take gives the text, and starts afresh.
func (c *cellText) take() string {
	text := string(c.text)
	*c = cellText{text: c.text[:0]}
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(strings.Trim(escape, "_x"), 16, 16)
		return string(rune(code))
	})
}

func attribute(element xml.StartElement, name string) string {
	at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name })
	return itemAt(element.Attr, at).Value
}

func numberIn(element xml.StartElement, name string, otherwise int) int {
	text := attribute(element, name)
	if text == "" {
		return otherwise
	}
	number, _ := strconv.Atoi(text)
	return number
}
