// Package referee runs games. For each request it loads the game, checks who is
// asking, has the domain decide, stores the result and only then tells anyone.
// It also does what games are owed: timeouts, bots' moves and the ending of idle games.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/strategy"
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
}

// Referee is safe for concurrent use. Its duties are done while [Referee.Run] runs.
type Referee struct {
	config   Config
	store    *repo.Store
	locks    locks
	watchers watchers
	lanes    map[repo.Duty]*lane
}

// New makes a referee.
func New(config Config) *Referee {
	r := &Referee{config: config, store: config.Store}
	r.lanes = r.newLanes()
	return r
}

// Key is an idempotency key.
type Key = repo.Key

// Request says who asks for a change, and on what terms.
type Request struct {
	// Caller is an account's id. It is empty for the operator and for the referee itself.
	Caller string
	// Key, if there is one, makes the request safe to repeat.
	Key *Key
	// Versions, unless nil, are those that the game may be at.
	Versions []int
}

// Result is a game, the events that were asked for or made, and the names that it takes to show them.
type Result struct {
	Game   *domain.Game
	Events []domain.Event
	Names  domain.Names
	// Seed is nil until the game is over, so nothing above the referee can show it early.
	Seed     *domain.Seed
	JoinCode string
}

// plan says what a request comes to, given the game as it is now. It may be asked more than once.
type plan func(game *repo.Game) (*repo.Change, error)

// change makes a change to a game, once.
func (r *Referee) change(ctx context.Context, req Request, id string, plan plan) (Result, error) {
	result, err := r.changeLocked(ctx, req, id, plan)
	return r.orReplay(ctx, req, result, err)
}

func (r *Referee) changeLocked(ctx context.Context, req Request, id string, plan plan) (result Result, err error) {
	err = r.withGame(ctx, id, func(game *repo.Game) error {
		change, err := plan(game)
		if err = req.firstRefusal(game, err); err != nil {
			return r.named(ctx, game, err)
		}
		result, err = r.commit(ctx, req, game, change)
		return err
	})
	return result, err
}

// withGame gives a game to one caller at a time on this instance. If another
// instance gets its write in first, the work is done again on the new state.
func (r *Referee) withGame(ctx context.Context, id string, work func(game *repo.Game) error) error {
	const attempts = 64
	unlock, err := r.locks.lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	for attempt := 1; ; attempt++ {
		game, err := r.store.Game(ctx, id)
		if err == nil {
			err = work(game)
		}
		if !errors.Is(err, repo.ErrStale) || attempt == attempts {
			return err
		}
	}
}

// firstRefusal puts the checks in their order: permission, version, rules.
func (req Request) firstRefusal(game *repo.Game, err error) error {
	if domain.CodeOf(err) == domain.Forbidden || req.Versions == nil || slices.Contains(req.Versions, game.Version) {
		return err
	}
	refusal := domain.Refuse(domain.VersionMismatch, "The game is now at version %d. Look at it again before you move.", game.Version)
	refusal.CurrentVersion = game.Version
	return refusal
}

// commit stores a change and then announces it. The reply is about the game of
// its last step, or about the game given if it has none.
func (r *Referee) commit(ctx context.Context, req Request, game *repo.Game, change *repo.Change) (Result, error) {
	var events []domain.Event
	if n := len(change.Steps); n > 0 {
		game, events = change.Steps[n-1].After, change.Steps[n-1].Events
	}
	// All that can fail comes before the commit.
	result, err := r.show(ctx, game, events)
	if err != nil {
		return Result{}, err
	}
	change.Receipt = req.Key.Receipt(game.ID, game.Version-len(events), game.Version)
	if len(change.Steps) == 0 && change.Receipt == nil {
		return result, nil
	}
	if err := r.store.Commit(ctx, change); err != nil {
		return Result{}, err
	}
	for i := range change.Steps {
		after := &change.Steps[i].After.Game
		r.watchers.wake(after.ID)
		r.config.Metrics.Games.Stored(after, change.Steps[i].Events)
		if duty, _ := repo.DutyOf(after); duty == repo.BotDuty || duty == repo.BotsAloneDuty {
			r.lanes[duty].nudge()
		}
	}
	return result, nil
}

// orReplay answers a repeated request with its first reply. A repeat always
// ends in a refusal, by the rules or by the store, which will not take its key
// twice. Looking for the receipt only then spares every other request a read.
func (r *Referee) orReplay(ctx context.Context, req Request, result Result, err error) (Result, error) {
	if code := domain.CodeOf(err); req.Key == nil || code == "" || code == domain.Unavailable || code == domain.Internal {
		return result, err
	}
	game, events, replayErr := r.store.Replay(ctx, req.Key)
	switch {
	case replayErr != nil:
		return Result{}, replayErr
	case game == nil:
		return Result{}, err
	}
	return r.show(ctx, game, events)
}

// decide has the domain judge a command. The change is empty if the command was already satisfied.
func (r *Referee) decide(game *repo.Game, command domain.Command) (*repo.Change, error) {
	events, err := domain.Decide(game.Game, command, r.config.Now(), game.Seed.Dice(game.ID))
	if err != nil || len(events) == 0 {
		return &repo.Change{}, err
	}
	after := &repo.Game{Game: domain.Apply(game.Game, events...), Seed: game.Seed, JoinCode: game.JoinCode}
	return &repo.Change{Steps: []repo.Step{{Before: game, After: after, Events: events}}}, nil
}

func (r *Referee) show(ctx context.Context, game *repo.Game, events []domain.Event) (Result, error) {
	names, err := r.store.Names(ctx, domain.NamedAccounts(game.Seats, events))
	return resultOf(game, events, names), err
}

func resultOf(game *repo.Game, events []domain.Event, names domain.Names) Result {
	result := Result{Game: &game.Game, Events: events, Names: names, JoinCode: game.JoinCode}
	if game.Status.Over() {
		result.Seed = &game.Seed
	}
	return result
}

// named puts a player's name into a refusal that speaks of a seat.
func (r *Referee) named(ctx context.Context, game *repo.Game, err error) error {
	refusal, ok := errors.AsType[*domain.Error](err)
	if !ok || refusal.Code == domain.Unavailable {
		return err
	}
	shown, err := r.show(ctx, game, nil)
	if err != nil {
		return err
	}
	return refusal.Named(func(seat int) string { return shown.Names.Of(game.Seats[seat]) })
}
