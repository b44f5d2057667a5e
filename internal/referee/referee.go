// Package referee runs games. For each request it has the domain decide, stores
// the result, and only then tells anyone: start reading at [Referee.Play]. It also
// does what games are owed: timeouts, bots' moves and the ending of idle games.
package referee

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/watch"
	"example.com/pig/metrics"
)

// Config is what a referee is made from.
type Config struct {
	Store   *repo.Store
	Solver  *strategy.Solver
	Metrics *metrics.Metrics
	Log     *slog.Logger
	Now     func() time.Time
	// Quotas turns on the limits on an account's unfinished games.
	Quotas bool
	// IdleAfter is how long a game may go without an event before it is abandoned. 0 is for ever.
	IdleAfter time.Duration
	// KeepFor is how long a game is kept once it is over. 0 is for ever.
	KeepFor   time.Duration
	Blocklist domain.Blocklist
	// RecheckEvery may be left out: see [watch.Source].
	RecheckEvery time.Duration
}

// Referee is safe for concurrent use. Its own work is done while [Referee.Run] runs.
type Referee struct {
	config Config
	store  *repo.Store
	locks  locks
	// watchers wait for games, and accountWatchers for feeds and seeks.
	watchers, accountWatchers watch.Set

	// Each kind of work has a loop of its own, so that bots never hold up clocks.
	clocks, bots, botsAlone, idleGames, leavers, banned *jobs.Loop
}

// New makes a referee.
func New(config Config) *Referee {
	r := &Referee{config: config, store: config.Store}
	r.clocks = jobs.NewLoop(r.clockJob(), config.Log)
	r.bots = jobs.NewLoop(r.botJob(), config.Log)
	r.botsAlone = jobs.NewLoop(r.botsAloneJob(), config.Log)
	r.idleGames = jobs.NewLoop(r.idleJob(), config.Log)
	r.leavers = jobs.NewLoop(r.leaverJob(), config.Log)
	r.banned = jobs.NewLoop(r.banJob(), config.Log)
	return r
}

// Run does the referee's own work until ctx ends.
func (r *Referee) Run(ctx context.Context) {
	loops := []*jobs.Loop{r.clocks, r.bots, r.botsAlone, r.leavers, r.banned}
	if r.config.IdleAfter > 0 {
		loops = append(loops, r.idleGames)
	}
	var workers sync.WaitGroup
	for _, loop := range loops {
		workers.Go(func() { loop.Run(ctx) })
	}
	workers.Go(func() { jobs.Every(ctx, time.Minute, r.config.Log, "sweep", r.Sweep) })
	if r.config.KeepFor > 0 {
		workers.Go(func() {
			jobs.Every(ctx, retentionPause(r.config.KeepFor), r.config.Log, "remove what is old", r.RemoveOld)
		})
	}
	workers.Go(func() { r.followOtherInstances(ctx) })
	workers.Go(func() { r.followRestores(ctx) })
	workers.Wait()
}

// Sweep deletes what has expired.
func (r *Referee) Sweep(ctx context.Context) error { return r.store.Sweep(ctx) }

// Census reads the state of the whole database.
func (r *Referee) Census(ctx context.Context) (metrics.Census, error) { return r.store.Census(ctx) }

// Ready reports whether moves can be stored.
func (r *Referee) Ready(ctx context.Context) error { return r.store.Writable(ctx) }
