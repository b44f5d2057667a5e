package strategy

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/pig/internal/domain"
)

// played is a game and its log.
type played struct {
	tb   testing.TB
	game domain.Game
	log  []domain.Event
	now  time.Time
	dice domain.Dice
}

func rulesOf(variant, ending string, target int) domain.Rules {
	return domain.Rules{Variant: variant, Ending: ending, Target: target, Dice: domain.ServerDice}
}

func launch(tb testing.TB, rules domain.Rules, seed uint64, seats ...domain.Seat) *played {
	tb.Helper()
	random := rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15*seed))
	p := &played{tb: tb, dice: func(_, count int, _ string) []int {
		faces := make([]int, count)
		for i := range faces {
			faces[i] = 1 + random.IntN(domain.Faces)
		}
		return faces
	}}
	for i := range seats {
		seats[i].Name = fmt.Sprint("Seat ", i)
	}
	p.do(domain.Create{ID: "g", Setup: domain.Setup{Rules: rules, Seats: seats, FirstSeat: new(0)}})
	return p
}

func bots(strategies ...string) []domain.Seat {
	seats := make([]domain.Seat, len(strategies))
	for i, key := range strategies {
		seats[i] = domain.Seat{Kind: domain.BotSeat, Strategy: key}
	}
	return seats
}

// atTable plays a story with table dice and a clock, one seat for each team given.
func atTable(tb testing.TB, rules domain.Rules, story string, teams ...string) *played {
	tb.Helper()
	rules.Dice, rules.MoveSeconds = domain.TableDice, 60
	seats := make([]domain.Seat, len(teams))
	for i, team := range teams {
		seats[i] = domain.Seat{Kind: domain.LocalSeat, Team: team}
	}
	return launch(tb, rules, 0, seats...).tell(story)
}

// tell plays moves: faces ("6", "66"), "+13" for a whole turn, "hold",
// "commit" or "commit:5", "resign:1", "timeout" and "undo".
func (p *played) tell(story string) *played {
	p.tb.Helper()
	for word := range strings.FieldsSeq(story) {
		seat := p.game.Turn.Seat
		verb, digits, _ := strings.Cut(strings.Replace(word, "+", "turn:", 1), ":")
		n, _ := strconv.Atoi(digits)
		switch verb {
		case "turn":
			p.do(domain.WholeTurn{Seat: seat, Points: &n})
		case "hold":
			p.do(domain.Hold{Seat: seat})
		case "commit":
			p.do(domain.Commit{Seat: seat, DiceCount: n})
		case "resign":
			p.do(domain.Resign{Seat: n})
		case "timeout":
			p.now = p.game.Turn.Deadline
			p.do(domain.TimeOut{})
		case "undo":
			p.do(domain.Undo{Earlier: domain.Apply(domain.Game{}, p.log[:p.game.UndoTo]...)})
		default:
			var faces []int
			for _, digit := range word {
				faces = append(faces, int(digit-'0'))
			}
			p.do(domain.Roll{Seat: seat, Faces: faces})
		}
	}
	return p
}

func (p *played) do(command domain.Command) {
	p.tb.Helper()
	events, err := domain.Decide(p.game, command, p.now, p.dice)
	if err != nil {
		p.tb.Fatalf("%#v: %v", command, err)
	}
	p.game, p.log = domain.Apply(p.game, events...), append(p.log, events...)
}

func (p *played) botMove(s *Solver) domain.Command {
	p.tb.Helper()
	command, err := s.BotMove(p.tb.Context(), &p.game)
	if err != nil {
		p.tb.Fatal(err)
	}
	return command
}

func (p *played) byBots(s *Solver) *played {
	p.tb.Helper()
	for p.game.Status == domain.Playing {
		p.do(p.botMove(s))
	}
	return p
}

func (p *played) advice(s *Solver) Advice {
	p.tb.Helper()
	advice, err := s.AdviseGame(p.tb.Context(), &p.game)
	if err != nil {
		p.tb.Fatal(err)
	}
	return advice
}

func (p *played) review(s *Solver) Review {
	p.tb.Helper()
	review, err := s.Review(p.tb.Context(), p.log)
	if err != nil {
		p.tb.Fatal(err)
	}
	return review
}
