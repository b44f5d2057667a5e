package strategy

import (
	"cmp"
	"context"
	"math"

	"example.com/pig/internal/domain"
)

// DefaultHoldAt is the turn total at which a hold_at_20 bot holds, unless its seat names another.
const DefaultHoldAt = 20

// CheckStrategy refuses a key that names no strategy.
func CheckStrategy(key string) error {
	for _, strategy := range domain.Strategies() {
		if strategy.Key == key {
			return nil
		}
	}
	return errNoSuch("strategy", domain.Strategies(), func(s domain.Strategy) string { return s.Key })
}

// BotReady reports whether [Solver.BotMove] can answer without waiting. If not, it asks for the table that the bot
// needs, in the turn of the game's host. It never waits itself. Ask again after [Solver.Solved].
func (s *Solver) BotReady(g *domain.Game) bool {
	p, err := s.positionOf(g)
	if err != nil || g.Seats[g.Turn.Seat].Strategy != domain.Optimal || p.lastTurns || p.committed > 0 || p.mustRoll() {
		return true
	}
	return s.tables.ready(botsOf(g), p.recipe())
}

func botsOf(g *domain.Game) asker { return asker{caller: g.HostID, bots: true} }

// mustRoll reports whether there is nothing to choose, as at the start of a turn.
func (p *position) mustRoll() bool { return !p.dice.OneRoll && !p.mayHold() }

// BotMove gives the next command of the bot to play: a Commit, a Roll or a Hold. Unless [Solver.BotReady] says
// otherwise it may wait for a table, and it is refused if the host's bots are waiting for too many others.
func (s *Solver) BotMove(ctx context.Context, g *domain.Game) (domain.Command, error) {
	p, err := s.positionOf(g)
	if err != nil {
		return nil, err
	}
	seat := g.Turn.Seat
	if p.committed > 0 {
		return domain.Roll{Seat: seat, DiceCount: p.committed}, nil
	}
	dice, err := s.botDice(ctx, p, &g.Seats[seat], botsOf(g))
	switch {
	case err != nil:
		return nil, err
	case dice == 0:
		return domain.Hold{Seat: seat}, nil
	case g.Turn.MustAnnounce:
		return domain.Commit{Seat: seat, DiceCount: dice}, nil
	default:
		return domain.Roll{Seat: seat, DiceCount: dice}, nil
	}
}

// botDice gives the number of dice that a bot rolls, or 0 if it holds.
func (s *Solver) botDice(ctx context.Context, p *position, seat *domain.Seat, who asker) (int, error) {
	switch seat.Strategy {
	case domain.HoldAt20:
		return p.playFor(cmp.Or(seat.HoldAt, DefaultHoldAt)), nil
	case domain.KeepPace:
		return p.playFor(p.pace()), nil
	case domain.Optimal:
		if p.mustRoll() {
			return p.dice.MinDice, nil
		}
		o, err := s.outlook(ctx, p, who)
		if err != nil {
			return 0, err
		}
		return o.bestMove().dice, nil
	default:
		return 0, CheckStrategy(seat.Strategy)
	}
}

// playFor aims at a turn total, but stops at the target, and in a last turn aims at the lead instead.
func (p *position) playFor(aim int) (dice int) {
	d, need := p.dice, p.need()
	switch {
	case d.OneRoll && p.lastTurns:
		return d.diceFor(max(need, 1))
	case d.OneRoll:
		return min(d.diceFor(need), diceWorth(d.Variant, &d.rolls[0], float64(aim)))
	case p.mayHold() && (need <= 0 || p.total >= aim && !p.lastTurns):
		return 0
	default:
		return d.MinDice
	}
}

// pace gives the turn total that keep_pace aims at. In pig to 100 that is 21
// and an eighth of its deficit, or the target once anyone has 71. Other games
// scale those numbers by their break-even and their length.
func (p *position) pace() int {
	const endRace, catchUp, usualTarget = 1.5, 8, 100
	smallest, score := &p.dice.rolls[0], p.sides[0].score
	rival := score
	if len(p.sides) > 1 {
		rival = p.bestRival()
	}
	if float64(p.target-max(score, rival)) < tidy(endRace*smallest.breakEven(0)) {
		return p.target - score
	}
	deficit := float64(rival-score) * min(1, usualTarget/float64(p.target))
	return int(math.Round(tidy(smallest.breakEven(score)) + 1 + deficit/catchUp))
}
