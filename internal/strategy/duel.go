package strategy

import (
	"math"

	"example.com/pig/internal/domain"
)

// MaxExactTarget is the highest target that is solved exactly.
const MaxExactTarget = 200

// settled is the change below which a chance counts as solved.
const settled = 1e-12

// duel is the exact solution for two sides. It keeps only the chances between
// turns: those within a turn follow from them in a few microseconds.
type duel struct {
	target int
	// places is 2 if the ending treats the opener and the other side differently, else 1.
	places int
	// chances has a row for each place and rival's score, and in it the chance
	// of a side that has just ended its turn on each score below the target.
	chances []float64
}

func (t *duel) bytes() int64 { return floatBytes * int64(len(t.chances)) }

func (t *duel) rowIndex(place, rival int) int { return place%t.places*t.target + rival }

func (t *duel) row(place, rival int) []float64 {
	return t.chances[t.rowIndex(place, rival)*t.target:][:t.target]
}

// reachedInDuel is the chance of the first of two sides to bank the target, with this lead.
func reachedInDuel(d *dice, answered bool, lead int) float64 {
	if !answered {
		return 1
	}
	return 1 - d.chanceOf(lead+1)
}

// duelWork is a duel being solved.
type duelWork struct {
	duel
	planner
	ladders []ladder
	// wiped is what a wipe is taken to be worth on each ladder, during one sweep.
	wiped []float64
}

// solveDuel goes from the highest scores down. Without wipes no score ever
// falls, so one sweep is enough. With them each sweep guesses what a wipe is
// worth and finds a better guess, until the two agree.
func solveDuel(yield func() error, d *dice, ending domain.Ending, target int) (*duel, error) {
	w := duelWork{duel: duel{target: target, places: 1}, planner: planner{dice: d}}
	if ending.LastTurns(0, 2) != ending.LastTurns(1, 2) {
		w.places = 2
	}
	for place := range w.places {
		answered := ending.LastTurns(place, 2) > 0
		for rival := range target {
			w.ladders = append(w.ladders, newLadder(target, func(score int) float64 { return reachedInDuel(d, answered, score-rival) }))
			w.wiped = append(w.wiped, float64(target-rival)/float64(2*target))
		}
	}
	if err := w.sweep(yield, true, settled); err != nil {
		return nil, err
	}
	for guesses := (mixer{}); d.Wipes; {
		found, off := make([]float64, len(w.wiped)), 0.0
		for i := range found {
			found[i] = w.ladders[i].banked[0]
			off = max(off, math.Abs(found[i]-w.wiped[i]))
		}
		if off < settled {
			break
		}
		w.wiped = guesses.next(w.wiped, found)
		// A sweep need be no more precise than the guess that it starts from.
		if err := w.sweep(yield, false, 100*off); err != nil {
			return nil, err
		}
	}
	w.chances = make([]float64, 0, len(w.ladders)*target)
	for i := range w.ladders {
		w.chances = append(w.chances, w.ladders[i].banked[:target]...)
	}
	return new(w.duel), nil // a copy, so that the ladders can be freed
}

func (w *duelWork) sweep(yield func() error, first bool, precision float64) error {
	for i := range w.ladders {
		w.ladders[i].restart()
	}
	for opener := w.target - 1; opener >= 0; opener-- {
		if err := yield(); err != nil {
			return err
		}
		lowest := 0
		if w.places == 1 {
			lowest = opener // the rest are the same pairs, the other way round
		}
		for other := w.target - 1; other >= lowest; other-- {
			a, b := w.rowIndex(0, other), w.rowIndex(1, opener)
			if first {
				w.ladders[a].guess(opener)
				w.ladders[b].guess(other)
			}
			w.solvePair(a, opener, b, other, precision)
		}
	}
	return nil
}

// guess fills in the worth of a score from those just above it.
func (l *ladder) guess(score int) {
	l.banked[score] = 0.5
	if score+2 < l.target {
		l.banked[score] = min(max(2*l.banked[score+1]-l.banked[score+2], 0), 1)
	}
}

// solvePair solves the two turns of one pair of scores, each of which leads to
// the other by a bust. For fixed choices that is two linear equations, so
// Newton's method is exact as soon as the choices stop changing.
func (w *duelWork) solvePair(a, scoreA, b, scoreB int, precision float64) {
	// Newton's method can go round in circles in a game of two. Plain iteration cannot.
	const newtonSteps = 10
	ladderA, ladderB := &w.ladders[a], &w.ladders[b]
	x, y := ladderA.banked[scoreA], ladderB.banked[scoreB]
	for steps := 0; ; steps++ {
		turnA := w.turn(ladderA, scoreA, stakes{bust: x, wipe: w.wiped[a], best: 1})
		turnB := w.turn(ladderB, scoreB, stakes{bust: y, wipe: w.wiped[b], best: 1})
		dx, dy := 1-turnB.worth-x, 1-turnA.worth-y
		if steps < newtonSteps {
			endless := turnA.risk * turnB.risk
			dx, dy = (dx-turnB.risk*dy)/(1-endless), (dy-turnA.risk*dx)/(1-endless)
		}
		x, y = x+dx, y+dy
		if math.Abs(dx) < precision && math.Abs(dy) < precision {
			break
		}
	}
	ladderA.banked[scoreA], ladderB.banked[scoreB] = x, y
	ladderA.descend()
	ladderB.descend()
}
