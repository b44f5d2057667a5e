// Package strategy works out how to play Pig well: the odds of a roll, the
// best move and its chance of winning, the bots' choices, and the review of a
// finished game. docs/strategy.md gives the method and the measurements.
package strategy
