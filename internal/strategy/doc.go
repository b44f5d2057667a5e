// Package strategy works out how to play Pig well: the odds of a roll, the
// best move and its chance of winning, the bots' choices, and the review of a
// finished game. It takes each roll's outcomes from the domain's variants and
// holds no precomputed answers. docs/strategy.md says what the answers mean and
// how good they are. This is how they are found.
//
// # The exact solver
//
//  1. One turn. Given what each banked score, a bust and a wipe are worth, one
//     pass from the highest turn total down gives the best play. A bust is worth
//     less at a lower score, so a run of holds too wide for a roll to jump is
//     still one there, and the next pass starts from it.
//  2. One pair of scores. A bust hands the same scores to the other side, so each
//     pair is two equations in two unknowns. Newton's method solves them exactly
//     once the choices stop changing.
//  3. All pairs, from the highest scores down. Without wipes no score falls, so
//     one sweep is enough.
//  4. Wipes in two_dice lead back to a score of 0. Each sweep takes a guess at what
//     those positions are worth, and Anderson acceleration improves the guess
//     until it changes by less than 10⁻¹².
//  5. Last turns. Banking the target is worth the chance that the other side fails
//     to pass it in one turn, so rolling on past the target is weighed like any
//     other roll. finish_round has a table for each place in the round.
//
// A table keeps only the chances between turns. Advice repeats step 1 from the
// turn total asked about.
//
// The tests compare the solver with 219 positions from a separate solver (to
// 10⁻⁸), and with a brute-force value iteration that has its own copy of the
// rules: at every pair of scores of small games, and as a fixed point at the
// highest exact target.
//
// # The estimate
//
// Each side is taken to race alone. One table gives the best chance of covering a
// distance within n turns. The rivals' rows give the chance of each deadline, and
// a score is worth its chance of meeting that deadline. The present turn is then
// planned as in step 1, so play gets bolder as the field grows.
//
//   - A distance past the table's longest reuses that row, delayed and spread as
//     a sum of more turns would be.
//   - A side that reaches the target in a last turn is taken to pass the leader
//     with a fixed chance.
//   - Where the game is as good as won or lost, it plays for points.
//
// # Tables
//
// One worker solves a table on first use, once however many ask. Tables that bots
// wait for go first. A cache keeps those that were used last.
//
// The picture of where perfect play holds is drawn by go generate in the folder
// boundary, and a test fails if it is out of date.
package strategy
