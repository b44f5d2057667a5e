// Package sheet writes score sheets as CSV and reads them back.
//
// A sheet has one of two layouts: long, with a row for each turn, or paper,
// with a column for each player and a row for each round. Reading goes from
// bytes to text (decode.go), to cells (split.go), to the table under a header
// (header.go), to entries (long.go, paper.go), which the domain then plays
// (replay.go). No rule of the game is known here.
package sheet
