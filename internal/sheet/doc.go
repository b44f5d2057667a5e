// Package sheet writes score sheets as CSV files and workbooks, and reads them back.
//
// Reading takes one path. A file becomes a grid of cells (csv.go, workbook.go). The
// header gives the layout (header.go): long, with a row for each turn; paper, with a
// column for each player; or across, with a row for each player. The layout's reader
// makes a transcript (long.go, paper.go, across.go), which the domain then plays
// (replay.go). Each reader marks the cells that it takes, and the rest are named in
// warnings (unread.go). No rule of the game is known here.
package sheet
