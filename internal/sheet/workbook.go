package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/pig/internal/domain"
)

// unsavedFormula stands in the grid for a formula whose value is not in the file.
const unsavedFormula = "=(a formula)"

// workbook is an open .xlsx file.
type workbook struct {
	source     File
	most       limits
	file       *excelize.File
	worksheets []worksheet
}

type worksheet struct {
	name   string
	hidden bool
	part   *zip.File
}

// readWorkbook gives the cells of one worksheet, as they would stand in a CSV file.
func readWorkbook(source File, most limits, found *findings) (cells *grid, err error) {
	listed, err := openArchive(source.Data, most)
	if err != nil {
		return nil, err
	}
	if err := listed.checkSharedText(source.yield); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // excelize trusts some of the numbers in a file
			cells, err = nil, errDamaged()
		}
	}()
	file, err := excelize.OpenReader(bytes.NewReader(source.Data), excelize.Options{
		UnzipSizeLimit:    int64(most.unpacked),
		UnzipXMLSizeLimit: maxPartBytes, // a longer part waits in a temporary file
	})
	if file != nil {
		defer func() { _ = file.Close() }() // it only removes those files
	}
	if err != nil {
		return nil, errDamaged()
	}
	book := workbook{source: source, most: most, file: file}
	if err := book.listWorksheets(listed); err != nil {
		return nil, err
	}
	if err := dropNumberFormats(file); err != nil {
		return nil, errDamaged()
	}
	if source.Worksheet != "" {
		return book.readNamed(source.Worksheet)
	}
	return book.readFirstWithHeader(found)
}

func (b *workbook) listWorksheets(listed archive) error {
	parts, err := listed.worksheetParts()
	if err != nil {
		return err
	}
	for _, listed := range b.file.WorkBook.Sheets.Sheet {
		part := parts[listed.ID]
		if part != nil {
			b.worksheets = append(b.worksheets, worksheet{name: listed.Name, hidden: listed.State != "" && listed.State != "visible", part: part})
			delete(parts, listed.ID) // so no part is read twice
		}
	}
	return nil
}

func (b *workbook) readNamed(name string) (*grid, error) {
	for _, w := range b.worksheets {
		if domain.NameKey(w.name) == domain.NameKey(name) {
			return b.read(w)
		}
	}
	return nil, refuseFile(CodeWorksheet, "There is no worksheet called %s. The workbook has %s.", quote(name), namesOf(b.worksheets))
}

// readFirstWithHeader falls back on the first worksheet with anything in it, so that the refusal is about that one.
func (b *workbook) readFirstWithHeader(found *findings) (*grid, error) {
	filled := slices.DeleteFunc(slices.Clone(b.worksheets), func(w worksheet) bool { return isBlank(w.part, b.source.yield) })
	if len(filled) == 0 {
		return &grid{}, nil
	}
	chosen, err := b.firstWithHeader(filled)
	if err != nil {
		return nil, err
	}
	read := filled[chosen]
	others := slices.Delete(filled, chosen, chosen+1)
	if len(others) > 0 {
		found.warnWithCode(CodeWorksheet, 0, "", "Only the worksheet %s was read. Also in the workbook: %s.", quote(read.name), namesOf(others))
	}
	return b.read(read)
}

func (b *workbook) firstWithHeader(worksheets []worksheet) (int, error) {
	if len(worksheets) == 1 {
		return 0, nil
	}
	for i, w := range worksheets {
		if w.hidden {
			continue
		}
		top, err := b.readUpTo(w, maxTitleRows+1)
		if err != nil || findHeader(top.top()).layout != noLayout {
			return i, err
		}
	}
	return 0, nil
}

func namesOf(worksheets []worksheet) string {
	const most = 20
	var names []string
	for _, w := range worksheets[:min(most, len(worksheets))] {
		names = append(names, quote(w.name))
	}
	if len(worksheets) > most {
		names = append(names, "and more")
	}
	return strings.Join(names, ", ")
}

func (b *workbook) read(w worksheet) (*grid, error) { return b.readUpTo(w, b.most.rows+1) }

// readUpTo reads up to so many rows that are not empty.
func (b *workbook) readUpTo(w worksheet, most int) (*grid, error) {
	const rowsInStep = 200
	calculation := b.file.WorkBook.CalcPr
	zeroIsUnsaved := calculation != nil && calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	surveyed, err := surveyWorksheet(w.part, zeroIsUnsaved, b.source.yield)
	if err != nil {
		return nil, err
	}
	rows, err := b.file.Rows(w.name)
	if err != nil {
		return nil, errDamaged()
	}
	defer func() { _ = rows.Close() }() // its error is that of the rows, below

	g := &grid{most: b.most}
	merges := openMerges{text: map[int]string{}, lastRow: map[int]int{}}
	for number := 1; len(g.lines) < most && rows.Next(); number++ {
		cells, err := rows.Columns()
		if errors.Join(err, rows.Error()) != nil {
			return nil, errDamaged()
		}
		writeDates(b.file, cells)
		for _, at := range surveyed.unsaved[number] {
			cells[at] = unsavedFormula // the stream gives a cell for each formula
		}
		if len(cells) > 0 {
			err = g.add(number, cells, merges.reaching(number))
			merges.open(cells, surveyed.mergedDown[number])
		}
		if err == nil && number%rowsInStep == 0 {
			err = b.source.yield()
		}
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

// openMerges has, by column, the merged cells that began in the rows read so far.
type openMerges struct {
	text    map[int]string
	lastRow map[int]int
}

func (m openMerges) open(cells []string, spans []span) {
	for _, s := range spans {
		if s.column < len(cells) && cells[s.column] != "" {
			m.text[s.column], m.lastRow[s.column] = cells[s.column], s.lastRow
		}
	}
}

// reaching gives the text of those that reach down into a row.
func (m openMerges) reaching(row int) map[int]string {
	for column := range m.text {
		if m.lastRow[column] < row {
			delete(m.text, column)
		}
	}
	return m.text
}
