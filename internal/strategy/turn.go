package strategy

import "slices"

// stakes are what a turn is worth to the side that plays it, if it is lost.
type stakes struct {
	bust, wipe float64
	// best is the most that anything is worth.
	best float64
}

// lost is the part of a roll's worth that comes from losing it.
func (s stakes) lost(r *roll) float64 { return r.bust*s.bust + r.wipe*s.wipe }

// ceiling is the most that a roll can be worth.
func (s stakes) ceiling(r *roll) float64 { return s.lost(r) + r.safe()*s.best }

// planner finds the best way to play one turn. Every table and every piece of
// advice comes from it: they differ only in what they say a banked score is worth.
type planner struct {
	*dice
	steps []step
}

// step is a turn total under best play: its worth, and the chance that a bust
// ends the turn. That chance is also the slope of worth in stakes.bust.
type step struct{ worth, risk float64 }

// rollOn values a roll followed by best play, where banked[k] is the worth of
// holding k points later. It takes the last roll.most() of those to be holds.
// Wall is the lowest k from which there are that many holds in a row: no roll
// can jump them, so nothing above matters.
func (p *planner) rollOn(banked []float64, s stakes) (now step, wall int) {
	r := &p.rolls[0]
	most, lost := r.most(), s.lost(r)
	p.steps = slices.Grow(p.steps[:0], len(banked))[:len(banked)]
	steps, points := p.steps, r.points
	wall = len(banked) - most
	for k := wall; k < len(banked); k++ {
		steps[k] = step{worth: banked[k]}
	}
	for k, holds := wall-1, most; ; k-- {
		worth, risk := lost, r.bust
		next := steps[k+r.least:][:len(points)]
		for i := len(points) - 1; i >= 0; i-- {
			worth += points[i] * next[i].worth
			risk += points[i] * next[i].risk
		}
		switch {
		case k == 0:
			return step{worth, risk}, wall
		case worth > banked[k]:
			steps[k], holds = step{worth, risk}, 0
		default:
			steps[k] = step{worth: banked[k]}
			holds++
			if holds >= most {
				wall = k
			}
		}
	}
}

// rollOnce values the best number of dice in a variant of one roll.
func (p *planner) rollOnce(banked []float64, s stakes) step {
	var best step
	for i := range p.rolls {
		r := &p.rolls[i]
		if i > 0 && s.ceiling(r) <= best.worth {
			break
		}
		if worth := s.lost(r) + r.over(banked); i == 0 || worth > best.worth {
			best = step{worth, r.bust}
		}
	}
	return best
}

// overshoot is how far past the target the tables look: as far as the largest
// roll of Hog goes, and much further than rolling on ever pays.
const overshoot = 600

// ladder is what each banked score is worth to a side while all else stays the
// same. The turns on it are planned from the top down, which saves work: the
// less a bust is worth, the more holds are right, so a wall stays a wall.
type ladder struct {
	banked []float64 // by score; from the target up it does not fall
	target int
	// known is the wall of the score above, and found that of the latest plan.
	known, found wall
}

// wall is a score from which a side holds, so long as a bust is worth no more than bust.
type wall struct {
	score int
	bust  float64
}

// newLadder makes a ladder whose scores from the target up are worth reached(score).
func newLadder(target int, reached func(score int) float64) ladder {
	l := ladder{banked: make([]float64, target+overshoot), target: target}
	for score := target; score < len(l.banked); score++ {
		l.banked[score] = reached(score)
	}
	return l
}

// descend moves on to the next lower score.
func (l *ladder) descend() { l.known = l.found }

// restart forgets the walls, before a new pass from the top.
func (l *ladder) restart() { l.known, l.found = wall{}, wall{} }

// turn values a whole turn that starts from a score.
func (p *planner) turn(l *ladder, score int, s stakes) step {
	if p.OneRoll {
		return p.rollOnce(l.banked[score:], s)
	}
	r, top := &p.rolls[0], l.known.score
	if top == 0 || s.bust > l.known.bust {
		ceiling, last := s.ceiling(r), len(l.banked)-r.most()
		top = l.target
		for top < last && l.banked[top] < ceiling {
			top++
		}
	}
	now, at := p.rollOn(l.banked[score:top+r.most()], s)
	l.found = wall{score + at, s.bust}
	return now
}
