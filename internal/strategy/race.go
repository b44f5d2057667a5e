package strategy

import (
	"math"
)

// The size of a race table.
const (
	raceSpan  = 300 // points
	raceTurns = 160
)

// race is the table behind every estimate: the best chance that a side on its
// own has of covering a distance within so many turns.
type race struct {
	span  int
	wipes bool
	// chances has a row for each distance from 0 to span, and in it an entry for 0 to raceTurns turns.
	chances []float64
	// turns is the average that the whole span takes, and pace the turns that one more point adds.
	turns, pace float64
}

func (t *race) bytes() int64 { return floatBytes * int64(len(t.chances)) }

func (t *race) row(distance int) []float64 { return t.chances[distance*(raceTurns+1):][:raceTurns+1] }

// spanFor gives the span of the table for a target. Only a wipe makes more than the distance matter.
func spanFor(d *dice, target int) int {
	if d.Wipes {
		return min(target, raceSpan)
	}
	return raceSpan
}

func solveRace(yield func() error, d *dice, span int) (*race, error) {
	t := &race{span: span, wipes: d.Wipes, chances: make([]float64, (span+1)*(raceTurns+1))}
	p, l := planner{dice: d}, newLadder(span, func(int) float64 { return 1 })
	for turns := range raceTurns {
		if err := yield(); err != nil {
			return nil, err
		}
		for score := range span {
			l.banked[score] = t.row(span - score)[turns]
		}
		l.restart()
		for score := span - 1; score >= 0; score-- {
			t.row(span - score)[turns+1] = min(1, p.turn(&l, score, stakes{bust: l.banked[score], wipe: l.banked[0], best: 1}).worth)
			l.descend()
		}
	}
	half := span / 2
	for turns := range raceTurns {
		t.turns += 1 - t.row(span)[turns]
		t.pace += (t.row(max(half, 1))[turns] - t.row(span)[turns]) / float64(span-half)
	}
	return t, nil
}

// runner is a side at some distance from the target.
type runner struct {
	row []float64
	// A distance beyond the table takes its longest row, delayed and spread out as a sum of more turns would be.
	delay, spread float64
}

func (t *race) runner(distance int) runner {
	// With wipes, a side that far back will most likely have to start again anyway.
	if distance <= t.span || t.wipes {
		return runner{row: t.row(min(distance, t.span)), spread: 1}
	}
	spread := math.Sqrt(float64(distance) / float64(t.span))
	return runner{row: t.row(t.span), spread: spread, delay: t.turns*(1-spread) + t.pace*float64(distance-t.span)}
}

// within gives the chance of reaching the target within so many turns.
func (r *runner) within(turns float64) float64 {
	at := (turns - r.delay) / r.spread
	switch {
	case at <= 0:
		return 0
	case at >= raceTurns:
		return r.row[raceTurns]
	}
	whole := int(at)
	return r.row[whole] + (at-float64(whole))*(r.row[whole+1]-r.row[whole])
}
