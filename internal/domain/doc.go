// Package domain makes every decision about a game: the rules of Pig, who may
// do what, what a game is owed, and how ratings move. It has no I/O, no clock
// and no randomness of its own.
//
// [Decide] judges a [Command] against a [Game] and gives the events that
// follow, or an [*Error]. [Apply] folds events into the next game. Live play,
// imports, bots, timeouts, audits and simulations all go through those two.
package domain
