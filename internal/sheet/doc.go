// Package sheet writes score sheets as CSV files and workbooks, and reads them back.
//
// A file becomes a grid of cells (csv.go, workbook.go). A [Reading] says what they mean: which row is the header
// (header.go), what each column holds (columns.go), and more. The rows then make a transcript, whether a turn is a row
// (long.go) or a cell (scorecard.go), and the domain plays it (replay.go). Where the cells allow several readings, each
// is played, and the caller is asked unless one game is left (reading.go). Cells that no reader took are named in
// warnings (unread.go). No rule of the game is known here.
package sheet
