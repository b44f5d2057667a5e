// Package tournament plays bots against each other through the real rules, on
// all cores, and counts who wins.
package tournament

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
)

// Plan says what to play.
type Plan struct {
	// Entrants are strategies by key. "hold_at_20:25" is that strategy holding at 25.
	Entrants []string `json:"entrants"`
	// Together seats them all at one table. Otherwise each pair plays a match.
	Together bool `json:"together"`
	// Games is the length of a match. Its entrants take turns to open.
	Games   int    `json:"games"`
	Variant string `json:"variant"`
	Ending  string `json:"ending"`
	Target  int    `json:"target"`
	// Seed fixes every die, whatever the number of cores.
	Seed uint64 `json:"seed"`
}

// MaxGames bounds the length of a match.
const MaxGames = 1_000_000_000

// Result is a plan and how its matches went.
type Result struct {
	Plan
	Matches []Match `json:"matches"`
}

// Match is the games of one table.
type Match struct {
	Seats []Standing `json:"seats"`
	// Opener is how the side that opened fared, whichever entrant it was.
	Opener strategy.Rate `json:"opener"`
	// Unfinished counts the games that reached the limit on events. Nobody wins those.
	Unfinished int `json:"unfinished"`
}

// Standing is how one entrant fared in a match.
type Standing struct {
	Entrant string `json:"entrant"`
	strategy.Rate
}

// Tournament is a plan that has been checked.
type Tournament struct {
	plan   Plan
	tables []table
}

// New checks a plan.
func New(plan Plan) (*Tournament, error) {
	if n := len(plan.Entrants); n < 2 || n > domain.MaxSeats {
		return nil, domain.InvalidField("entrants", "Name 2 to %d strategies. One may be named twice, to play itself.", domain.MaxSeats)
	}
	if plan.Games < 1 || plan.Games > MaxGames {
		return nil, domain.InvalidField("games", "A match has 1 to %d games.", MaxGames)
	}
	all := table{rules: domain.DefaultRules(), entrants: plan.Entrants}
	all.rules.Variant, all.rules.Ending, all.rules.Target = plan.Variant, plan.Ending, plan.Target
	for i, entrant := range plan.Entrants {
		seat, err := seatOf(entrant)
		if err != nil {
			return nil, err
		}
		seat.Name = fmt.Sprintf("Bot %d", i)
		all.seats = append(all.seats, seat)
	}
	if _, err := all.launch(0); err != nil {
		return nil, err
	}
	if plan.Together {
		return &Tournament{plan, []table{all}}, nil
	}
	t := &Tournament{plan: plan}
	for i := range all.seats {
		for j := i + 1; j < len(all.seats); j++ {
			t.tables = append(t.tables, table{all.rules, []string{all.entrants[i], all.entrants[j]}, []domain.Seat{all.seats[i], all.seats[j]}})
		}
	}
	return t, nil
}

func seatOf(entrant string) (domain.Seat, error) {
	key, number, hasNumber := strings.Cut(entrant, ":")
	seat := domain.Seat{Kind: domain.BotSeat, Strategy: key}
	if err := strategy.CheckStrategy(key); err != nil {
		return seat, fmt.Errorf("%q: %w", entrant, err)
	}
	if !hasNumber {
		return seat, nil
	}
	seat.HoldAt, _ = strconv.Atoi(number) // what is no number is out of range too
	if key != domain.HoldAt20 || seat.HoldAt < 1 || seat.HoldAt > domain.MaxTarget {
		return seat, domain.InvalidField("entrants", "%q: Only %s takes a number, from 1 to %d, as in %[2]s:25.", entrant, domain.HoldAt20, domain.MaxTarget)
	}
	return seat, nil
}

// Games gives the number of games in all its matches.
func (t *Tournament) Games() int { return len(t.tables) * t.plan.Games }

// Play plays every match, and calls played after each game, never two at once. The solver must be running.
func (t *Tournament) Play(ctx context.Context, solver *strategy.Solver, played func()) (Result, error) {
	result := Result{Plan: t.plan}
	for i := range t.tables {
		match, err := t.match(ctx, solver, i, played)
		if err != nil {
			return Result{}, err
		}
		result.Matches = append(result.Matches, match)
	}
	return result, nil
}

func (t *Tournament) match(ctx context.Context, solver *strategy.Solver, index int, played func()) (Match, error) {
	var (
		table, games = &t.tables[index], t.plan.Games
		begun        atomic.Int64
		mu           sync.Mutex
		wins         = make([]int, len(table.seats))
		openerWins   int
	)
	cores, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		cores.Go(func() error {
			for n := int(begun.Add(1)) - 1; n < games; n = int(begun.Add(1)) - 1 {
				opener := n % len(table.seats)
				winners, err := table.play(ctx, solver, opener, seededDice(t.plan.Seed, uint64(index), uint64(n)))
				if err != nil {
					return err
				}
				mu.Lock()
				for _, seat := range winners {
					wins[seat]++
					if seat == opener {
						openerWins++
					}
				}
				played()
				mu.Unlock()
			}
			return nil
		})
	}
	if err := cores.Wait(); err != nil {
		return Match{}, err
	}
	match := Match{Opener: strategy.RateOf(openerWins, games), Unfinished: games}
	for seat, won := range wins {
		match.Seats = append(match.Seats, Standing{table.entrants[seat], strategy.RateOf(won, games)})
		match.Unfinished -= won
	}
	return match, nil
}
