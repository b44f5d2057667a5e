// Package app wires the parts of the service together, for the command and for
// tests that need the real thing with a clock of their own.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime"
	"sync"
	"time"

	"go.opentelemetry.io/otel/trace"

	"example.com/pig/internal/account"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers"
	"example.com/pig/internal/identity"
	"example.com/pig/internal/imports"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/league"
	"example.com/pig/internal/lobby"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/storage"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/webhook"
	"example.com/pig/metrics"
	"example.com/pig/web"
)

// Config is every setting that does not concern the listener.
type Config struct {
	Database string
	Version  string
	Log      *slog.Logger
	Now      func() time.Time
	// DiskOf is nil, except in a test that fills the disk.
	DiskOf func(folder string) (storage.Disk, error)
	// Tracer is nil unless traces are on.
	Tracer trace.Tracer

	ServeMetrics                 bool
	OperatorKey, OperatorReadKey string
	// Limits turns on the rate limits and the quotas.
	Limits     bool
	MaxStreams int
	// StorageQuota is the bytes of new games that an address may store at once, and in a day. 0 means the default.
	StorageQuota                 int
	IdleAfter, KeepFor           time.Duration
	Blocklist                    domain.Blocklist
	TrustedProxies, WebhookAllow []netip.Prefix
	CORSOrigins                  []string
	// OIDC gives the audiences of each issuer whose ID tokens sign players in.
	OIDC map[string][]string
}

// App is the service, without a listener.
type App struct {
	Server  *handlers.Server
	Referee *referee.Referee
	// MetricsHandler serves /metrics, for a listener of its own.
	MetricsHandler http.Handler
	// Reseeded counts the games that were given a new seed because the database is a restored copy.
	Reseeded int

	store   *repo.Store
	workers []func(context.Context)
	running sync.WaitGroup
	stop    context.CancelFunc
}

// Open opens the database and makes it safe to serve. Nothing runs until [App.Start].
func Open(ctx context.Context, c Config) (*App, error) {
	m := metrics.New(c.Version)
	store, err := repo.Open(ctx, repo.Options{
		Database: c.Database, Serve: true, Now: c.Now, Log: c.Log, Metrics: m.Store, DiskOf: c.DiskOf,
	})
	if err != nil {
		return nil, err
	}
	a := &App{store: store, MetricsHandler: m.Handler(), stop: func() {}}
	if err := a.wire(c, m); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	a.Reseeded, err = a.Referee.Reseed(ctx)
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return a, nil
}

func (a *App) wire(c Config, m *metrics.Metrics) error {
	costly := admission.New(runtime.GOMAXPROCS(0), m.GateRefusals(admission.Reasons()))
	solver := strategy.NewSolver()
	m.WatchSolver(func() metrics.SolverStats { return metrics.SolverStats(solver.Stats()) })
	m.WatchPools(a.store.Pools())
	m.WatchDatabase(a.store.Census, a.store.Writable)

	a.Referee = referee.New(referee.Config{
		Store: a.store, Solver: solver, Metrics: m, Log: c.Log, Now: c.Now, Quotas: c.Limits,
		IdleAfter: c.IdleAfter, KeepFor: c.KeepFor, Blocklist: c.Blocklist,
	})
	webhooks := webhook.New(webhook.Config{
		Store: a.store, Metrics: m.Webhooks, Log: c.Log, Tracer: c.Tracer, Now: c.Now, Allow: c.WebhookAllow, Quotas: c.Limits,
	})
	accounts := account.New(a.store, c.Blocklist)
	identities := identity.New(identity.Config{Audiences: c.OIDC, Transport: http.DefaultTransport, Now: c.Now})
	tendAccounts := func(ctx context.Context) { accounts.Run(ctx, c.Log) }
	solve := func(ctx context.Context) { solver.RunThrough(ctx, costly) }
	seeks := lobby.New(lobby.Config{Store: a.store, Referee: a.Referee, Metrics: m.Lobby, Log: c.Log, Now: c.Now, Quotas: c.Limits})
	followClock := func(ctx context.Context) {
		jobs.Every(ctx, 2*time.Second, c.Log, "follow the clock", a.store.FollowClock)
	}
	a.workers = []func(context.Context){seeks.Run, solve, a.Referee.Run, webhooks.Run, tendAccounts, followClock}

	leagues := league.New(league.Config{Store: a.store, Referee: a.Referee, Now: c.Now, Quotas: c.Limits, Blocklist: c.Blocklist})
	sheets := imports.New(imports.Config{Store: a.store, Referee: a.Referee, Now: c.Now, Quotas: c.Limits, Blocklist: c.Blocklist})
	pages, err := web.Handler()
	if err != nil {
		return err
	}
	a.Server, err = handlers.New(handlers.Config{
		Referee: a.Referee, Accounts: accounts, Identities: identities,
		Lobby: seeks, Leagues: leagues, Imports: sheets,
		Webhooks: webhooks, Solver: solver, Gate: costly, Metrics: m, Log: c.Log, Tracer: c.Tracer,
		Pages: pages, Version: c.Version, ServeMetrics: c.ServeMetrics, OperatorKey: c.OperatorKey, OperatorReadKey: c.OperatorReadKey,
		RateLimits: c.Limits, MaxStreams: c.MaxStreams, StorageQuota: c.StorageQuota,
		TrustedProxies: c.TrustedProxies, CORSOrigins: c.CORSOrigins,
	})
	return err
}

// Start sets the solver, the clocks, the bots and the webhooks going, until [App.Close].
func (a *App) Start() {
	ctx, stop := context.WithCancel(context.Background())
	a.stop = stop
	for _, work := range a.workers {
		a.running.Go(func() { work(ctx) })
	}
}

// Close stops the background work and closes the database. Requests must have ended.
func (a *App) Close() error {
	a.stop()
	a.running.Wait()
	return a.store.Close()
}
