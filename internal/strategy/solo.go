package strategy

import (
	"math"
	"slices"
)

// solo is the solution for one side, which wants the fewest turns. Entry s is
// the turns that a score of s saves on average, up to the target. Counting
// that way keeps small differences visible where wipes make a game very long.
type solo []float64

func (t solo) bytes() int64 { return floatBytes * int64(len(t)) }

func solveSolo(yield func() error, d *dice, target int) (solo, error) {
	if err := yield(); err != nil {
		return nil, err
	}
	p := planner{dice: d}
	if !d.Wipes {
		return p.turnsSaved(target, 0), nil
	}
	// Reaching the target saves a whole game and a wipe leaves nothing saved,
	// so bisect for the length of game at which a score of 0 saves nothing either.
	short, long := 1.0, 1e40
	for long/short > 1+settled/100 {
		if err := yield(); err != nil {
			return nil, err
		}
		if middle := math.Sqrt(short * long); p.turnsSaved(target, middle) == nil {
			short = middle
		} else {
			long = middle
		}
	}
	return p.turnsSaved(target, long), nil
}

// turnsSaved works down from a target that saves whole turns. It gives nil if
// that is too few: some score would then be worse than a wipe.
func (p *planner) turnsSaved(target int, whole float64) solo {
	l := newLadder(target, func(int) float64 { return whole })
	saved := whole
	for score := target - 1; score >= 0; score-- {
		// Newton's method, on the one unknown: a bust comes back to this score, a turn later.
		for {
			turn := p.turn(&l, score, stakes{bust: saved, best: whole})
			change := (turn.worth - 1 - saved) / (1 - turn.risk)
			if math.Abs(change) <= settled/10*max(1, math.Abs(saved)) {
				break
			}
			saved += change
		}
		if p.Wipes && saved < 0 {
			return nil
		}
		l.banked[score] = saved
		l.descend()
	}
	return slices.Clone(l.banked[:target+1])
}
