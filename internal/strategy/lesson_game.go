package strategy

import (
	"math/rand/v2"

	"example.com/pig/internal/domain"
)

// A lesson has up to a million games, and no use for their events. So it plays on bare positions, and
// not through domain.Decide. A test gives the same dice to both, under all rules, and compares the ends.

// maxLessonRolls ends a game that nobody is likely ever to win, such as Hog with 50 dice on both sides.
const maxLessonRolls = 3000

// thrower gives a function that throws dice. Where their number is fixed at one or two,
// it picks one of 36 throws that are equally likely, which is twice as fast as going by their chances.
func (d *dice) thrower(source *rand.PCG) func(dice int) domain.Throw {
	var throws [domain.Faces * domain.Faces]domain.Throw
	if d.MaxDice > 2 {
		random := rand.New(source) // a simulation must repeat
		return func(dice int) domain.Throw { return d.rollOf(dice).at(random.Float64()) }
	}
	for n := range throws {
		faces := []int{1 + n%domain.Faces, 1 + n/domain.Faces}
		throws[n] = d.Score(faces[:d.MaxDice])
	}
	return func(int) domain.Throw { return throws[source.Uint64()%uint64(len(throws))] }
}

// playGame plays one game of two, and gives the place of the winner in the pair.
func (l *Lesson) playGame(pair [2]*Entrant, opener int, throw func(dice int) domain.Throw) (winner int, isFinished bool) {
	p := l.game
	p.sides[0], p.sides[1] = side{index: opener}, side{index: 1 - opener}
	p.place, p.lastTurns = 0, false
	mover, rival := &p.sides[0], &p.sides[1]
	for rolls := 0; rolls < maxLessonRolls; {
		rolls += l.playTurn(pair[mover.index], throw)
		switch {
		case p.lastTurns && mover.score > rival.score:
			return mover.index, true
		case p.lastTurns:
			return rival.index, true
		case mover.score >= p.target && !p.answers(1, 0):
			return mover.index, true
		}
		p.lastTurns = mover.score >= p.target
		p.place = 1 - p.place
		*mover, *rival = *rival, *mover
	}
	return 0, false
}

// playTurn plays a turn of the side to play, and gives the number of its rolls.
func (l *Lesson) playTurn(entrant *Entrant, throw func(dice int) domain.Throw) (rolls int) {
	p := l.game
	p.total = 0
	for {
		dice := l.choose(entrant, rolls)
		if dice == 0 {
			break
		}
		thrown := throw(dice)
		rolls++
		if thrown.Loss == domain.Wiped {
			p.sides[0].score = 0
		}
		if thrown.Loss != "" {
			return rolls
		}
		p.total += thrown.Points
		if p.dice.OneRoll {
			break
		}
	}
	p.sides[0].score += p.total
	return rolls
}

// choose gives the dice that an entrant throws after so many rolls in its turn, or 0 if it holds.
// Like the bots, one that counts rolls banks a win at once, and in a last turn goes on until it leads.
func (l *Lesson) choose(entrant *Entrant, rolls int) (dice int) {
	p := l.game
	switch {
	case entrant.HoldAt > 0:
		return p.playFor(entrant.HoldAt)
	case entrant.DiceCount > 0:
		return entrant.DiceCount
	case entrant.Rolls > rolls:
		return p.playFor(p.total + 1)
	case entrant.Rolls > 0:
		return p.playFor(p.total)
	case entrant.Strategy == domain.KeepPace:
		return p.playFor(p.pace())
	case entrant.Strategy == domain.Optimal:
		return l.perfect.choose(p)
	default:
		return p.playFor(DefaultHoldAt)
	}
}

// perfectPlay remembers the optimal bot's choices, which take a hundred times as long to work out as to look up.
type perfectPlay struct {
	solved table
	// known has a byte for each position short of the target: 0, or 1 more than the dice to throw.
	known []uint8
}

// positionsOf counts the places in a round, the two scores and the turn totals.
func positionsOf(target int) int { return 2 * target * target * target }

func (b *perfectPlay) choose(p *position) (dice int) {
	switch {
	case p.mustRoll():
		return p.dice.MinDice
	case p.lastTurns:
		return p.lastTurnOutlook().bestMove().dice
	case p.total >= p.target:
		return p.outlookFrom(b.solved).bestMove().dice
	}
	if b.known == nil {
		b.known = make([]uint8, positionsOf(p.target))
	}
	known := &b.known[((p.place*p.target+p.sides[0].score)*p.target+p.sides[1].score)*p.target+p.total]
	if *known == 0 {
		*known = uint8(1 + p.outlookFrom(b.solved).bestMove().dice)
	}
	return int(*known) - 1
}
