package strategy

import (
	"context"

	"example.com/pig/internal/domain"
)

// handful is how many dice the choices of Hog go up to at least.
const handful = 10

// Advice is the best move for the side to play.
type Advice struct {
	Action domain.Action // roll or hold
	// DiceCount is 0 unless the variant leaves the number of dice to the player.
	DiceCount      int
	WinProbability float64
	// Choices lists the moves that the rules allow, rolls first. In Hog that is
	// 1 to 10 dice, and on to the number past which a bust is too likely to pay.
	Choices []Choice
	// ExpectedTurns is set for a side on its own: the turns left on average, this one included.
	ExpectedTurns *float64
	// Exact is false for an estimate: three or more sides, or a target past [MaxExactTarget].
	Exact  bool
	Reason string
}

// Choice is a move and what comes of it, with best play afterwards.
type Choice struct {
	Action         domain.Action
	DiceCount      int
	WinProbability float64
	ExpectedTurns  *float64
}

// Advise gives the best move in a position.
func (s *Solver) Advise(ctx context.Context, q Query) (Advice, error) {
	p, err := s.positionAsked(q)
	if err != nil {
		return Advice{}, err
	}
	return s.advise(ctx, p)
}

// AdviseGame gives the best move for the seat to play. Whether the game allows advice is the caller's business.
func (s *Solver) AdviseGame(ctx context.Context, g *domain.Game) (Advice, error) {
	p, err := s.positionOf(g)
	if err != nil {
		return Advice{}, err
	}
	return s.advise(ctx, p)
}

func (s *Solver) advise(ctx context.Context, p *position) (Advice, error) {
	o, err := s.outlook(ctx, p, askerOf(ctx))
	if err != nil {
		return Advice{}, err
	}
	best := o.bestMove()
	choices := make([]Choice, 0, len(o.tried)+1)
	for _, m := range o.tried {
		choices = append(choices, o.choice(m))
	}
	if p.committed == 0 {
		for count := p.dice.MinDice + len(o.tried); count <= min(handful, p.dice.MaxDice); count++ {
			choices = append(choices, o.choice(o.roll(count)))
		}
	}
	if p.mayHold() {
		choices = append(choices, o.choice(o.hold()))
	}
	chosen := o.choice(best)
	advice := Advice{
		Action: chosen.Action, DiceCount: chosen.DiceCount, WinProbability: chosen.WinProbability,
		Choices: choices, ExpectedTurns: chosen.ExpectedTurns, Exact: p.exact(),
	}
	advice.Reason = p.reason(&advice)
	return advice, nil
}

func (o *outlook) choice(m move) Choice {
	c := Choice{WinProbability: o.chance(m.worth)}
	c.Action, c.DiceCount = o.action(m)
	if len(o.sides) == 1 {
		c.ExpectedTurns = new(1 + (o.best - m.worth))
	}
	return c
}

// action names a move as callers see it.
func (p *position) action(m move) (action domain.Action, diceCount int) {
	switch {
	case m.dice == 0:
		return domain.ActionHold, 0
	case p.dice.MinDice == p.dice.MaxDice:
		return domain.ActionRoll, 0
	default:
		return domain.ActionRoll, m.dice
	}
}
