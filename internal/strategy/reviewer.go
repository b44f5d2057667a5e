package strategy

import (
	"example.com/pig/internal/domain"
)

// Reviewer replays a game and writes its review.
type Reviewer struct {
	Review
	solver *Solver
	tables map[tableKey]table
	game   domain.Game

	// outlook is that of the turn being played, if any, and best its best move now.
	outlook *outlook
	best    move
	shares  []float64
	// chances has one entry a side.
	chances []float64
	// ending is set between a roll that ends a turn and the event that says so.
	ending bool
}

// Read adds the game's next events to the review. Leave out those that were undone.
func (r *Reviewer) Read(events []domain.Event) error {
	for i := range events {
		if err := r.read(&events[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reviewer) read(e *domain.Event) error {
	before, turn := r.chances, r.game.Turn
	r.game = domain.Apply(r.game, *e)
	var err error
	switch e.Type {
	case domain.GameStarted:
		err = r.beginTurn()
	case domain.RollCommitted:
		r.judgeRoll(e, turn, e.DiceCount)
		r.continueTurn()
	case domain.Rolled:
		r.judgeRoll(e, turn, len(e.Faces))
		r.ending = r.outlook.dice.OneRoll || r.outlook.dice.Score(e.Faces).Loss != ""
		if !r.ending {
			r.continueTurn()
		}
	case domain.TurnEnded:
		r.judgeHold(e, turn)
		err = r.beginTurn()
	case domain.Resigned:
		err = r.resign(e, turn)
	case domain.GameFinished: // which is news only after the bell
		err = r.beginTurn()
	default:
	}
	if err != nil || r.chances == nil {
		return err
	}
	if before != nil && e.HasSeat() {
		side := r.game.Tallies[e.Seat].Side
		r.Seats[e.Seat].Luck += r.chances[side] - before[side]
	}
	r.record(e)
	return nil
}

func (r *Reviewer) record(e *domain.Event) {
	chances := make([]float64, len(r.Seats))
	for seat, tally := range r.game.Tallies {
		if !tally.Resigned {
			chances[seat] = r.chances[tally.Side]
		}
	}
	if r.ending && e.Type == domain.TurnEnded {
		// It was the roll that changed the chances.
		copy(r.Chances[len(r.Chances)-1].WinProbabilities, chances)
		r.ending = false
	}
	r.Chances = append(r.Chances, Chance{Version: e.Version, WinProbabilities: chances})
}

// beginTurn takes a fresh look at the game, after the scores or the sides have changed.
func (r *Reviewer) beginTurn() error {
	g := &r.game
	var p *position
	if g.Turn.Round > 0 {
		var err error
		p, err = r.solver.positionOf(g)
		if err != nil {
			return err
		}
	}
	if p == nil || len(p.sides) == 1 && len(g.Sides) > 1 {
		r.outlook, r.chances = nil, make([]float64, len(g.Sides))
		if winner := g.Leader(); winner >= 0 {
			r.chances[winner] = 1
		}
		return nil
	}
	o := r.outlookOf(p)
	r.outlook, r.shares, r.Exact = o, []float64{1}, r.Exact && p.exact()
	if len(p.sides) > 2 {
		r.shares = o.rivalShares()
	}
	r.continueTurn()
	return nil
}

func (r *Reviewer) outlookOf(p *position) *outlook {
	if p.lastTurns {
		return p.lastTurnOutlook()
	}
	return p.outlookFrom(r.tables[p.recipe().key])
}

func (r *Reviewer) continueTurn() {
	o := r.outlook
	o.follow(&r.game.Turn)
	r.best = o.bestMove()
	own, sum := o.chance(r.best.worth), 0.0
	for _, share := range r.shares {
		sum += share
	}
	r.chances = make([]float64, len(r.game.Sides))
	r.chances[o.sides[0].index] = own
	for i, rival := range o.sides[1:] {
		r.chances[rival.index] = (1 - own) * r.shares[i] / sum
	}
}

func (r *Reviewer) judgeRoll(e *domain.Event, turn domain.Turn, dice int) {
	if turn.Committed || turn.RollCount == 0 && turn.MinDice == turn.MaxDice {
		return
	}
	made := r.best
	if dice != made.dice {
		made = r.outlook.roll(dice)
	}
	r.judge(e, turn, made)
}

func (r *Reviewer) judgeHold(e *domain.Event, turn domain.Turn) {
	o := r.outlook
	switch {
	case r.ending:
	case e.Outcome == domain.TimedOut:
		r.judge(e, turn, move{worth: o.worthOf(e.Score)})
	case e.Outcome == domain.Held && !o.dice.OneRoll:
		if turn.RollCount == 0 {
			// Of a turn that was reported by its points, only the hold is known.
			turn.Total, o.total = e.Points, e.Points
			r.best = o.bestMove()
		}
		r.judge(e, turn, o.hold())
	}
}

func (r *Reviewer) judge(e *domain.Event, turn domain.Turn, made move) {
	o := r.outlook
	d := Decision{Version: e.Version, Seat: e.Seat, Round: turn.Round, TurnTotal: turn.Total}
	d.Action, d.DiceCount = o.action(made)
	d.BestAction, d.BestDiceCount = o.action(r.best)
	mistake := r.best.beats(made)
	if mistake {
		d.Cost = o.chance(r.best.worth) - o.chance(made.worth)
	}
	r.add(d, mistake)
}

func (r *Reviewer) resign(e *domain.Event, turn domain.Turn) error {
	d := Decision{Version: e.Version, Seat: e.Seat, Round: turn.Round, Action: domain.ActionResign, BestAction: domain.ActionRoll}
	if e.Seat == turn.Seat {
		d.TurnTotal = turn.Total
		d.BestAction, d.BestDiceCount = r.outlook.action(r.best)
	}
	before := r.chances
	if err := r.beginTurn(); err != nil {
		return err
	}
	side := r.game.Tallies[e.Seat].Side
	d.Cost = max(0, before[side]-r.chances[side])
	r.add(d, d.Cost > 0)
	return nil
}

func (r *Reviewer) add(d Decision, mistake bool) {
	r.Decisions = append(r.Decisions, d)
	seat := &r.Seats[d.Seat]
	seat.Decisions++
	if mistake {
		seat.Mistakes++
	}
	// The whole change of the event goes to Luck afterwards, so this leaves Luck the rest.
	seat.Choice -= d.Cost
	seat.Luck += d.Cost
}
