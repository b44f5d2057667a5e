package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"time"
)

// Format is a kind of file that can be written.
type Format string

// The formats, by their files' extensions.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// userText is a cell that someone typed, and that no spreadsheet may run or change.
// Any other cell is an int, a bool, a time or a string of our own.
type userText string

// playerHeading is a player's name in a header, where it must not be taken for a heading such as Total.
type playerHeading string

// column is a heading, and its width in characters.
type column struct {
	heading any
	width   int
}

func headingsOf(columns []column) []any {
	headings := make([]any, len(columns))
	for i, c := range columns {
		headings[i] = c.heading
	}
	return headings
}

// output is a file being written, row by row. An error in writing is kept until the next flush.
type output interface {
	write(cells ...any)
	flush() error
	// Close writes what is left. It does not close the underlying writer.
	Close() error
	// Release frees what the file holds, whether or not it was closed.
	Release()
}

// newOutput starts a file with its header. The title is that of a workbook's worksheet.
func newOutput(w io.Writer, format Format, title string, columns []column) output {
	if format == XLSX {
		return newWorkbookOutput(w, title, columns)
	}
	out := &csvOutput{writer: csv.NewWriter(w)}
	header := headingsOf(columns)
	// Without the mark, Excel takes UTF-8 for the local code page and garbles accents.
	header[0] = fmt.Sprint(byteOrderMark, header[0])
	out.write(header...)
	return out
}

type csvOutput struct {
	writer *csv.Writer
	record []string
}

func (o *csvOutput) write(cells ...any) {
	o.record = o.record[:0]
	for _, cell := range cells {
		o.record = append(o.record, csvText(cell))
	}
	_ = o.writer.Write(o.record)
}

func csvText(cell any) string {
	switch cell := cell.(type) {
	case string:
		return cell
	case userText:
		return protect(string(cell))
	case playerHeading:
		return protect(string(cell))
	case int:
		return strconv.Itoa(cell)
	case time.Time:
		return cell.UTC().Format(time.RFC3339Nano)
	default:
		return fmt.Sprint(cell)
	}
}

func (o *csvOutput) flush() error {
	o.writer.Flush()
	if err := o.writer.Error(); err != nil {
		return fmt.Errorf("write sheet: %w", err)
	}
	return nil
}

func (o *csvOutput) Close() error { return o.flush() }

func (o *csvOutput) Release() {}
