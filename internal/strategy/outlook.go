package strategy

import (
	"context"
	"math"
	"slices"

	"example.com/pig/internal/domain"
)

// exactReach is how many more points an exact answer considers rolling for.
const exactReach = MaxExactTarget + overshoot

// outlook is what each way of ending the present turn is worth to the side to
// play: a chance of winning, or for a side on its own the turns saved.
type outlook struct {
	*position
	stakes
	planner planner
	worthOf func(score int) float64
	reach   int
	// rivalShares says in what proportion the rivals share the rest of the chances. Exact tables, with their one rival, have none.
	rivalShares func() []float64

	// banked remembers worthOf, for the turn totals from the one called from.
	banked []float64
	from   int
	// tried lists the rolls that bestMove last weighed, the fewest dice first.
	tried []move
}

// recipeFor gives the table that a game needs while so many sides are in play.
func recipeFor(d *dice, ending domain.Ending, target, sides int) recipe {
	switch {
	case sides == 1:
		key := tableKey{kind: "solo", variant: d.Key, target: target}
		return recipe{key, func(yield func() error) (table, error) { return solveSolo(yield, d, target) }}
	case sides == 2 && target <= MaxExactTarget:
		key := tableKey{kind: "duel", variant: d.Key, ending: ending.Key, target: target}
		return recipe{key, func(yield func() error) (table, error) { return solveDuel(yield, d, ending, target) }}
	default:
		span := spanFor(d, target)
		key := tableKey{kind: "race", variant: d.Key, target: span}
		return recipe{key, func(yield func() error) (table, error) { return solveRace(yield, d, span) }}
	}
}

func (p *position) recipe() recipe { return recipeFor(p.dice, p.ending, p.target, len(p.sides)) }

// outlook values a position, waiting for its table if it needs one.
func (s *Solver) outlook(ctx context.Context, p *position, who asker) (*outlook, error) {
	if p.lastTurns {
		return p.lastTurnOutlook(), nil
	}
	solved, err := s.tables.get(ctx, who, p.recipe())
	if err != nil {
		return nil, err
	}
	return p.outlookFrom(solved), nil
}

// outlookFrom values a position by the table of its recipe.
func (p *position) outlookFrom(solved table) *outlook {
	switch solved := solved.(type) {
	case solo:
		o := p.outlookOf(func(score int) float64 { return solved[min(score, p.target)] }, exactReach)
		o.best = solved[p.target]
		return o
	case *duel:
		rival, answered := p.sides[1].score, p.answers(1, 0)
		row := solved.row(p.place, rival)
		return p.outlookOf(func(score int) float64 {
			if score < p.target {
				return row[score]
			}
			return reachedInDuel(p.dice, answered, score-rival)
		}, exactReach)
	default:
		return newField(p, solved.(*race)).estimate()
	}
}

func (p *position) outlookOf(worthOf func(score int) float64, reach int) *outlook {
	return &outlook{
		position: p, planner: planner{dice: p.dice}, worthOf: worthOf, reach: reach,
		stakes: stakes{bust: worthOf(p.sides[0].score), wipe: worthOf(0), best: 1},
	}
}

// ahead gives the worth of holding with 0 to n-1 more points.
func (o *outlook) ahead(n int) []float64 {
	if o.banked == nil || o.total < o.from || o.total > o.from+len(o.banked) {
		o.from, o.banked = o.total, make([]float64, 0, 2*min(o.target, estimateReach))
	}
	banked, skip, lowest := o.banked, o.total-o.from, o.sides[0].score+o.from
	for len(banked) < skip+n {
		banked = append(banked, o.worthOf(lowest+len(banked)))
	}
	o.banked = banked
	return banked[skip : skip+n]
}

// move is a choice and its worth. A hold has no dice.
type move struct {
	dice  int
	worth float64
}

func (o *outlook) hold() move { return move{worth: o.worthOf(o.sides[0].score + o.total)} }

// roll values a roll of so many dice, with best play after it.
func (o *outlook) roll(count int) move {
	r := o.dice.rollOf(count)
	most := r.most()
	if o.dice.OneRoll {
		return move{count, o.lost(r) + r.over(o.ahead(most+1))}
	}
	// Look no further than a wall of holds that no roll could improve on.
	ceiling, n := o.ceiling(r), 1+most
	open := func(worth float64) bool { return worth < ceiling }
	for n < o.reach && slices.ContainsFunc(o.ahead(n)[n-most:], open) {
		n += most
	}
	now, _ := o.planner.rollOn(o.ahead(n), o.stakes)
	return move{count, now.worth}
}

// bestMove gives the best of the moves that the rules allow.
func (o *outlook) bestMove() move {
	best := o.roll(max(o.committed, o.dice.MinDice))
	o.tried = append(o.tried[:0], best)
	if o.committed > 0 {
		return best
	}
	for count := best.dice + 1; count <= o.dice.MaxDice && o.ceiling(o.dice.rollOf(count)) > best.worth; count++ {
		other := o.roll(count)
		o.tried = append(o.tried, other)
		if other.beats(best) {
			best = other
		}
	}
	// A chase can be too long for its chance to show, but giving up has none at all.
	if hold := o.hold(); o.mayHold() && !best.beats(hold) && (!o.lastTurns || hold.worth > 0) {
		return hold
	}
	return best
}

// beats reports whether a move is better by more than rounding error.
func (m move) beats(other move) bool { return m.worth-other.worth > 1e-14*math.Abs(other.worth) }

// chance gives the chance of winning that a worth stands for. A side on its own wins in the end.
func (o *outlook) chance(worth float64) float64 {
	if len(o.sides) == 1 {
		return 1
	}
	return min(max(worth, 0), 1)
}
