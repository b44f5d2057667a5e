package main

import (
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/strategy/tournament"
)

// simulateCmd plays a tournament between bots. It needs no server and no database.
type simulateCmd struct {
	Strategies []string `arg:"" optional:"" help:"Who plays: hold_at_20, keep_pace, optimal, or hold_at_20:25 to hold at 25. All three if left out."`
	Games      int      `default:"10000" help:"Games in each match."`
	Variant    string   `default:"pig" help:"pig, two_dice, big_pig or hog."`
	Ending     string   `default:"first_to_target" help:"first_to_target, last_turn_for_everyone or finish_round."`
	Target     int      `default:"100" help:"The score to reach."`
	Together   bool     `help:"Seat everyone at one table, instead of a match for each pair."`
	Seed       *uint64  `help:"The same seed gives the same result. A random one if left out."`
	JSON       bool     `help:"Print the result as JSON."`
}

func (c *simulateCmd) Run(ctx context.Context, con console) error {
	t, err := tournament.New(c.plan())
	if err != nil {
		return err
	}
	solver := strategy.NewSolver()
	ctx, stop := context.WithCancel(ctx)
	var worker sync.WaitGroup
	worker.Go(func() { solver.Run(ctx) })
	defer worker.Wait()
	defer stop()

	played, clearBar := showProgress(con.err, t.Games())
	result, err := t.Play(ctx, solver, played)
	clearBar()
	if err != nil {
		return err
	}
	if c.JSON {
		encoder := json.NewEncoder(con.out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	}
	_, err = io.WriteString(con.out, result.String())
	return err
}

func (c *simulateCmd) plan() tournament.Plan {
	plan := tournament.Plan{
		Entrants: c.Strategies, Together: c.Together, Games: c.Games,
		Variant: c.Variant, Ending: c.Ending, Target: c.Target,
		Seed: uint64(rand.Uint32()), // no secret: it is printed, and short enough to type again
	}
	if c.Seed != nil {
		plan.Seed = *c.Seed
	}
	if len(plan.Entrants) == 0 {
		for _, s := range domain.Strategies() {
			plan.Entrants = append(plan.Entrants, s.Key)
		}
	}
	return plan
}

// showProgress draws a bar if out is a terminal. A bar that cannot be drawn is no reason to stop.
func showProgress(out io.Writer, games int) (played, clearBar func()) {
	if file, ok := out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}, func() {}
	}
	bar := progressbar.NewOptions(games,
		progressbar.OptionSetWriter(out), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return func() { _ = bar.Add(1) }, func() { _ = bar.Clear() }
}
