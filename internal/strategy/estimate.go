package strategy

import "math"

const (
	// overtaking is the chance taken for a side that reaches the target in its last turn to pass the leader too.
	overtaking = 0.6
	// negligible is a chance that an estimate leaves out.
	negligible = 1e-7
	// progressWeight is how much an estimate values points for their own sake.
	// It decides only where the game is as good as won or lost, and keeps play sensible there.
	progressWeight = 1e-8
	// estimateReach is how many more points an estimate considers rolling for.
	estimateReach = 120
)

// field is the rivals of the side to play, each taken to race on its own.
type field struct {
	*position
	table  *race
	rivals []runner
	// The turns from start to end, in steps of stride, are those in which the first rival may finish.
	start, end, stride float64
}

// deadline is a number of further turns that the rivals may leave the side to play.
type deadline struct{ turns, chance float64 }

func newField(p *position, table *race) *field {
	f := &field{position: p, table: table, rivals: make([]runner, len(p.sides)-1)}
	for i, rival := range p.sides[1:] {
		f.rivals[i] = table.runner(p.target - rival.score)
	}
	nearest := table.runner(p.target - p.bestRival())
	f.start, f.end, f.stride = math.Floor(nearest.delay), nearest.delay+nearest.spread*raceTurns, math.Floor(2*nearest.spread-1)
	return f
}

// ahead gives the chance that finishing in the last of so many further turns wins.
func (f *field) ahead(turns float64) float64 {
	chance := 1.0
	for i := range f.rivals {
		rival := &f.rivals[i]
		done := rival.within(turns)
		beaten := 1 - done
		if f.answers(0, i+1) {
			beaten += overtaking * (done - rival.within(turns-1))
		}
		if f.answers(i+1, 0) {
			beaten -= overtaking * (rival.within(turns+1) - done)
		}
		chance *= beaten
	}
	return chance
}

// deadlines gives the turns that the rivals leave, and the chance that none has finished when the table ends.
func (f *field) deadlines() (all []deadline, open float64) {
	open = f.ahead(f.start)
	for turns := f.start; turns+f.stride < f.end && open > negligible; turns += f.stride {
		later := f.ahead(turns + f.stride)
		if open-later > negligible*negligible {
			all = append(all, deadline{turns + (f.stride-1)/2, open - later})
		}
		open = later
	}
	return all, open
}

// estimate values a score by the chance of finishing from it before the rivals do.
func (f *field) estimate() *outlook {
	deadlines, open := f.deadlines()
	worth := func(score int) float64 {
		var chance float64
		if score >= f.target {
			chance = f.staysAhead(score, true, func(i int) bool { return f.answers(i, 0) })
		} else {
			me := f.table.runner(f.target - score)
			for _, d := range deadlines {
				chance += d.chance * me.within(d.turns)
			}
			// A race that outlasts the table is anyone's.
			done := me.within(f.end)
			chance += open * (done + (1-done)/float64(len(f.sides)))
		}
		return chance + progressWeight*(min(1, float64(score)/float64(f.target))-chance)
	}
	o := f.outlookOf(worth, estimateReach)
	o.rivalShares = f.shares
	return o
}

// shares gives each rival's chance of being the first of them to finish.
func (f *field) shares() []float64 {
	shares, hazards, left := make([]float64, len(f.rivals)), make([]float64, len(f.rivals)), make([]float64, len(f.rivals))
	for i := range left {
		left[i] = 1
	}
	open := 1.0
	for turns := f.start + f.stride; turns < f.end && open > negligible; turns += f.stride {
		later, sum := 1.0, 0.0
		for i := range f.rivals {
			// Those who play later are part of a turn behind, unless they would get to answer.
			lag := float64(i) / float64(len(f.rivals))
			if f.answers(i+1, 1) && !f.answers(1, i+1) {
				lag = 0
			}
			still := 1 - f.rivals[i].within(turns-lag)
			hazards[i], left[i] = max(0, 1-still/left[i]), still
			later, sum = later*still, sum+hazards[i]
		}
		for i := range shares {
			if sum > 0 {
				shares[i] += (open - later) * hazards[i] / sum
			}
		}
		open = later
	}
	for i := range shares {
		shares[i] += open / float64(len(shares))
	}
	return shares
}
