// Package domain holds the rules of Pig, and nothing else: no I/O, no clock
// and no randomness of its own.
//
// [Decide] judges a [Command] against a [Game] and gives the events that
// follow, or an [*Error]. [Apply] folds events into the next game. Live play,
// imports, bots, timeouts, audits and simulations all go through those two.
package domain
