// Package referee changes games. For each request it has the domain decide, stores
// the result, and only then tells anyone: start reading at [Referee.Play]. It also
// does what games are owed: timeouts, bots' moves, new seeds and the ending of idle games.
package referee

import (
	"context"
	"log/slog"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/live"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/view"
	"example.com/pig/metrics"
)

// Stores are the nouns that a referee needs.
type Stores struct {
	Games    repo.Games
	Accounts repo.Accounts
	Leagues  repo.Leagues
	Keepers  repo.Keepers
}

// Config is what a referee is made from.
type Config struct {
	Store    Stores
	View     *view.Games
	Live     *live.Hub
	Presence *live.Presence
	Solver   *strategy.Solver
	Metrics  *metrics.Games
	Log      *slog.Logger
	Now      func() time.Time
	// Quotas turns on the limits on an account's unfinished games.
	Quotas bool
	// IdleAfter is how long a game may go without an event before it is abandoned. 0 is for ever.
	IdleAfter time.Duration
	Blocklist domain.Blocklist
}

// Referee is safe for concurrent use. Its own work is done while [Referee.Run] runs.
type Referee struct {
	config Config
	store  Stores
	locks  locks
	// Each kind of work has a loop of its own, so that bots never hold up clocks.
	clocks, bots, botsAlone, gatherings, idleGames *jobs.Loop
}

// New makes a referee.
func New(config Config) *Referee {
	r := &Referee{config: config, store: config.Store}
	r.clocks = jobs.NewLoop(r.clockJob(), config.Log)
	r.bots = jobs.NewLoop(r.botJob(), config.Log)
	r.botsAlone = jobs.NewLoop(r.botsAloneJob(), config.Log)
	r.gatherings = jobs.NewLoop(r.gatherJob(), config.Log)
	r.idleGames = jobs.NewLoop(r.idleJob(), config.Log)
	return r
}

// Run does the referee's own work until ctx ends.
func (r *Referee) Run(ctx context.Context) {
	work := []func(context.Context){r.clocks.Run, r.bots.Run, r.botsAlone.Run, r.gatherings.Run, r.followRestores}
	if r.config.IdleAfter > 0 {
		work = append(work, r.idleGames.Run)
	}
	jobs.RunAll(ctx, work...)
}
