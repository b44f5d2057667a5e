package domain_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/pig/internal/domain"
)

// TestRandomPlayKeepsTheRules throws legal and illegal commands at every kind of game. A failure names its seed.
func TestRandomPlayKeepsTheRules(t *testing.T) {
	const gamesOfEachKind = 12
	seed, lastTurnsSeen := uint64(0), 0
	for _, variant := range domain.Variants() {
		for _, ending := range domain.Endings() {
			for sides := 1; sides <= 6; sides++ {
				for game := range gamesOfEachKind {
					seed++
					p := &randomPlay{Rand: rand.New(rand.NewPCG(seed, 0)), fail: func(format string, args ...any) {
						t.Helper()
						t.Fatalf("%s, %s, %d sides, seed %d: %s", variant.Key, ending.Key, sides, seed, fmt.Sprintf(format, args...))
					}}
					p.begin(variant, ending, sides, game%2 == 1)
					for range 400 {
						p.checkActions()
						if p.step(); p.Status.Over() && p.IntN(4) > 0 {
							break
						}
					}
					p.checkReplay()
					lastTurnsSeen += p.checkLastTurns()
				}
			}
		}
	}
	if lastTurnsSeen < 500 {
		t.Errorf("only %d last turns were checked", lastTurnsSeen)
	}
}

type randomPlay struct {
	*table
	*rand.Rand
	fail func(format string, args ...any)
}

func (p *randomPlay) begin(variant domain.Variant, ending domain.Ending, sides int, teams bool) {
	var names []string
	for side := range sides {
		if !teams {
			names = append(names, fmt.Sprint("S", side))
			continue
		}
		for member := range 1 + p.IntN(3) {
			names = append(names, fmt.Sprintf("S%d.%d/T%[1]d", side, member))
		}
	}
	p.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	rules := domain.Rules{
		Variant: variant.Key, Ending: ending.Key, Target: 1 + p.IntN(30), AnnounceRolls: p.IntN(3) == 0, MoveSeconds: 10 * p.IntN(2),
		Dice: []domain.DiceKind{domain.ServerDice, domain.TableDice}[p.IntN(2)],
	}
	first := []*int{nil, new(p.IntN(len(names)))}[p.IntN(2)]
	var err error
	if p.table, err = launch(rules, first, domain.Seed{byte(p.Uint32()), byte(p.Uint32())}.Dice("game"), names...); err != nil || len(p.Sides) != sides {
		p.fail("launch: %v", err)
	}
}

// wellFormed gives an action's command with the dice that the turn calls for.
func (p *randomPlay) wellFormed(action domain.Action, seat int) domain.Command {
	count := min(p.Turn.MaxDice, p.Turn.MinDice+p.IntN(5))
	switch action {
	case domain.ActionCommit:
		return domain.Commit{Seat: seat, DiceCount: count}
	case domain.ActionRoll:
		if p.Rules.Dice == domain.ServerDice {
			return domain.Roll{Seat: seat, DiceCount: count, ClientSeed: fmt.Sprint(p.IntN(3))}
		}
		return domain.Roll{Seat: seat, Faces: p.faces(count, 6)}
	case domain.ActionHold:
		return domain.Hold{Seat: seat}
	case domain.ActionWholeTurn:
		return domain.WholeTurn{Seat: seat, Points: new(5 * p.IntN(4))}
	case domain.ActionResign:
		return domain.Resign{Seat: seat}
	case domain.ActionUndo:
		return p.undo()
	case domain.ActionBell:
		return domain.RingBell{}
	case domain.ActionCorrect:
		turn := domain.WholeTurn{Points: new(5 * p.IntN(4))}
		correct := domain.Correct{Round: 1, Turn: turn, DropLater: true, By: host, Log: p.log}
		if rows := slices.DeleteFunc(rowsOf(p.table), func(row domain.Row) bool { return row.Outcome == domain.OutcomeResigned }); len(rows) > 0 {
			row := rows[p.IntN(len(rows))]
			correct.Round, correct.Turn.Seat = row.Round, row.Seat
		}
		return correct
	case domain.ActionStart:
		return domain.Start{}
	case domain.ActionLeave:
		return domain.Leave{Seat: seat}
	case domain.ActionRematch:
		return domain.OfferRematch{RematchID: "next"}
	default:
		return domain.Abandon{Reason: domain.ByHost}
	}
}

func (p *randomPlay) faces(count, highest int) []int {
	faces := make([]int, count)
	for i := range faces {
		faces[i] = 1 + p.IntN(highest)
	}
	return faces
}

func (p *randomPlay) anyCommand() domain.Command {
	anySeat := p.IntN(len(p.Seats)+2) - 1
	switch n := p.IntN(100); {
	case n < 2:
		return domain.Resign{Seat: anySeat}
	case n < 8:
		return p.undo()
	case n < 10:
		return p.wellFormed(domain.ActionCorrect, 0)
	case n < 16:
		p.now = p.now.Add(7 * time.Second)
		return domain.TimeOut{}
	case n < 20:
		return domain.Roll{Seat: p.Turn.Seat, Faces: p.faces(p.IntN(4), 7), DiceCount: p.IntN(3)}
	case n < 28:
		return domain.WholeTurn{Seat: p.Turn.Seat, Rolls: [][]int{p.faces(p.Turn.MinDice, 6), p.faces(p.Turn.MinDice, 6)}[:p.IntN(3)], Wiped: p.IntN(6) == 0}
	default:
		action := []domain.Action{domain.ActionRoll, domain.ActionRoll, domain.ActionHold, domain.ActionCommit, domain.ActionWholeTurn}[p.IntN(5)]
		if n < 36 {
			return p.wellFormed(action, anySeat)
		}
		return p.wellFormed(action, p.Turn.Seat)
	}
}

func (p *randomPlay) step() {
	before, scores, command := p.Game, p.Scores(), p.anyCommand()
	events, err := p.do(command)
	if err != nil && (domain.CodeOf(err) == domain.Internal || len(events) > 0) {
		p.fail("%#v was not refused cleanly: %v", command, err)
	}
	if !slices.Equal(before.Scores(), scores) {
		p.fail("%#v changed the game that it was given", command)
	}
	for seat, score := range p.Scores() {
		if score < scores[seat] && !slices.ContainsFunc(events, func(e domain.Event) bool {
			return e.Type == domain.Undone || e.Outcome == domain.Wiped && p.Tallies[e.Seat].Side == p.Tallies[seat].Side
		}) {
			p.fail("seat %d fell from %d to %d by %+v", seat, scores[seat], score, events)
		}
	}
	if before.Turn.Committed && len(events) > 0 && events[0].Type == domain.TurnEnded && (events[0].Outcome != domain.TimedOut || events[0].Points > 0) {
		p.fail("a committed seat banked without rolling: %+v", events[0])
	}
}

func (p *randomPlay) checkActions() {
	var accepted []domain.Action
	for _, action := range []domain.Action{
		domain.ActionCommit, domain.ActionRoll, domain.ActionHold, domain.ActionWholeTurn, domain.ActionResign,
		domain.ActionStart, domain.ActionLeave, domain.ActionUndo, domain.ActionAbandon, domain.ActionRematch, domain.ActionCorrect, domain.ActionBell,
	} {
		if _, err := domain.Decide(p.Game, p.wellFormed(action, p.Turn.Seat), p.now, p.dice); err == nil {
			accepted = append(accepted, action)
		}
	}
	if listed := p.ActionsOf(host, domain.Undo{}); !slices.Equal(listed, accepted) {
		p.fail("at %v the actions are %v, but %v are accepted", p.table, listed, accepted)
	}
	if p.Status == domain.Playing && !slices.Equal(p.Turn.Actions(), slices.DeleteFunc(accepted, func(a domain.Action) bool {
		return a != domain.ActionCommit && a != domain.ActionRoll && a != domain.ActionHold
	})) {
		p.fail("at %v the turn's actions are %v", p.table, p.Turn.Actions())
	}
}

func (p *randomPlay) checkReplay() {
	if replayed := domain.Apply(domain.Game{}, p.log...); !reflect.DeepEqual(replayed, p.Game) {
		p.fail("the log gives\n%+v, and the snapshot is\n%+v", replayed, p.Game)
	}
	audited, err := domain.Audit(p.log, p.dice, func(i int, want *domain.Event) error {
		if !reflect.DeepEqual(*want, p.log[i]) {
			return fmt.Errorf("want %+v, got %+v", *want, p.log[i])
		}
		return nil
	})
	if err != nil || !reflect.DeepEqual(audited, p.Game) {
		p.fail("the audit fails: %v", err)
	}
}

// checkLastTurns counts from the log alone, for a finished game in which nobody
// resigned once the target was banked. It gives the number of last turns.
func (p *randomPlay) checkLastTurns() (checked int) {
	log := domain.NotUndone(p.log)
	banked := slices.IndexFunc(log, func(e domain.Event) bool { return e.Type == domain.TurnEnded && e.Score >= p.Rules.Target })
	if banked < 0 || p.Status != domain.Finished || slices.ContainsFunc(log[banked:], func(e domain.Event) bool { return e.Type == domain.Resigned }) {
		return 0
	}
	turns, leader := make([]int, len(p.Sides)), p.Tallies[log[banked].Seat].Side
	for _, e := range log[banked+1:] {
		if e.Type == domain.TurnEnded {
			turns[p.Tallies[e.Seat].Side]++
		}
	}
	for side, had := range turns {
		owed := p.InPlay(side) && map[string]bool{"last_turn_for_everyone": side != leader, "finish_round": side > leader}[p.Rules.Ending]
		if had > 1 || (had == 1) != owed {
			p.fail("side %d banked the target, and the last turns were %v", leader, turns)
		}
		if p.InPlay(side) && p.Sides[side].Score > p.Score(p.Winners[0]) {
			p.fail("%v, but side %d has more", p.table, side)
		}
		checked += had
	}
	return checked
}
