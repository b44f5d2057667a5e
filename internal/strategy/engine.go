package strategy

import (
	"context"
	"slices"

	"example.com/pig/internal/domain"
)

// Entrant is a named way to play. Exactly one of the other fields is set.
type Entrant struct {
	Name string
	// Strategy is the key of a bot.
	Strategy string
	// HoldAt is a turn total, Rolls the rolls of a turn, and DiceCount the dice of a turn in Hog.
	HoldAt, Rolls, DiceCount int
}

// Thrower throws so many dice, and gives what they are worth.
type Thrower func(dice int) domain.Throw

// Nobody is the winner of a game that went on too long.
const Nobody = -1

// Engine plays the games of lessons and tournaments, one at a time. They have millions, and no use for their events,
// so it plays on bare positions and not through [domain.Decide]. A test gives the same dice to both, under all rules.
type Engine struct {
	game     *position
	perfect  perfectPlay
	maxRolls int
	// turns counts those of all its games.
	turns int
	// pace is what keep_pace aims at in this turn.
	pace int
}

// NewEngine makes an engine that gives up on a game after maxRolls. It waits for any table that the entrants need.
func (s *Solver) NewEngine(
	ctx context.Context, rules domain.Rules, seats, maxRolls int, entrants []Entrant,
) (*Engine, error) {
	game, err := s.emptyPosition(rules.Variant, rules.Ending, rules.Target)
	if err != nil {
		return nil, err
	}
	game.sides = make([]side, seats)
	engine := &Engine{game: game, maxRolls: maxRolls}
	if slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Strategy == domain.Optimal }) {
		engine.perfect.solved, err = s.tables.get(ctx, askerOf(ctx), game.recipe())
	}
	return engine, err
}

// Play plays one game, and gives the winner's seat. It calls yield now and then, and stops if that fails.
func (e *Engine) Play(seats []Entrant, opener int, throw Thrower, yield func() error) (winner int, err error) {
	const turnsInARow = 512
	p := e.game
	p.place, p.lastTurns = 0, false
	for i := range p.sides {
		p.sides[i] = side{index: (opener + i) % len(seats)}
	}
	mover := &p.sides[0]
	for rolls := 0; rolls < e.maxRolls; {
		if e.turns%turnsInARow == 0 {
			if err := yield(); err != nil {
				return Nobody, err
			}
		}
		e.turns++
		rolls += e.playTurn(&seats[mover.index], throw)
		p.passTurn()
		if p.lastTurns && !mover.owed {
			// The sides now stand in the order of their final turns, so of equal scores the earlier wins.
			best := slices.MaxFunc(p.sides, func(a, b side) int { return a.score - b.score })
			return best.index, nil
		}
	}
	return Nobody, nil
}

// passTurn begins the last turns if the side to play is the first at the target, and moves the next side to the front.
func (p *position) passTurn() {
	if !p.lastTurns && p.sides[0].score >= p.target {
		p.lastTurns = true
		for i := range p.sides {
			p.sides[i].owed = p.answers(i, 0)
		}
	}
	sides := p.sides
	played := sides[0]
	played.owed = false
	for i := 1; i < len(sides); i++ {
		sides[i-1] = sides[i]
	}
	sides[len(sides)-1] = played
	p.place++
	if p.place == len(p.sides) {
		p.place = 0
	}
}

// playTurn plays a turn of the side to play, and gives the number of its rolls.
func (e *Engine) playTurn(entrant *Entrant, throw Thrower) (rolls int) {
	p := e.game
	p.total = 0
	for {
		dice := p.dice.MinDice
		if !p.mustRoll() {
			dice = e.choose(entrant, rolls)
		}
		if dice == 0 {
			break
		}
		thrown := throw(dice)
		rolls++
		if thrown.Loss != "" {
			if thrown.Loss == domain.Wiped {
				p.sides[0].score = 0
			}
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
func (e *Engine) choose(entrant *Entrant, rolls int) (dice int) {
	p := e.game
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
		if rolls <= 1 { // the scores that set the pace stay as they are for a whole turn
			e.pace = p.pace()
		}
		return p.playFor(e.pace)
	case entrant.Strategy == domain.Optimal:
		return e.perfect.choose(p)
	default:
		return p.playFor(DefaultHoldAt)
	}
}

// perfectPlay remembers the optimal bot's choices, which take a hundred times as long to work out as to look up.
type perfectPlay struct {
	solved table
	// known has a byte for each position short of the target: 0, or 1 more than the dice to throw.
	known []uint8
	// late has the dice to throw in a last turn, or with the target in hand. Few such positions come up.
	late map[latePosition]int
}

type latePosition struct {
	place, score, rival, total int
	lastTurns                  bool
}

// mostLate bounds perfectPlay.late, at lateBytes each.
const mostLate, lateBytes = 100_000, 100

// positionsOf counts the places in a round, the two scores and the turn totals.
func positionsOf(target int) int { return 2 * target * target * target }

func (b *perfectPlay) choose(p *position) (dice int) {
	switch {
	case !p.exact():
		return b.workOut(p)
	case p.lastTurns || p.total >= p.target:
		return b.chooseLate(p)
	}
	if b.known == nil {
		b.known = make([]uint8, positionsOf(p.target))
	}
	known := &b.known[((p.place*p.target+p.sides[0].score)*p.target+p.sides[1].score)*p.target+p.total]
	if *known == 0 {
		*known = uint8(1 + b.workOut(p))
	}
	return int(*known) - 1
}

func (b *perfectPlay) chooseLate(p *position) (dice int) {
	key := latePosition{p.place, p.sides[0].score, p.sides[1].score, p.total, p.lastTurns}
	dice, isKnown := b.late[key]
	if isKnown {
		return dice
	}
	if b.late == nil || len(b.late) == mostLate {
		b.late = map[latePosition]int{}
	}
	b.late[key] = b.workOut(p)
	return b.late[key]
}

func (b *perfectPlay) workOut(p *position) (dice int) {
	if p.lastTurns {
		return p.lastTurnOutlook().bestMove().dice
	}
	return p.outlookFrom(b.solved).bestMove().dice
}
