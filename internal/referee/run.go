package referee

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

const (
	sweepEvery = time.Minute
	// recheckEvery bounds how late a watcher hears of another instance's move if the notice was lost.
	recheckEvery = 2 * time.Second
)

// Run does the referee's own work until ctx ends: clocks, bots, sweeping, and following other instances.
func (r *Referee) Run(ctx context.Context) {
	var workers sync.WaitGroup
	for _, lane := range r.lanes {
		workers.Go(func() { r.runLane(ctx, lane) })
	}
	workers.Go(func() { every(ctx, sweepEvery, func() { r.failed(ctx, "sweep", r.Sweep(ctx)) }) })
	if idle := r.config.IdleAfter; idle > 0 {
		workers.Go(func() {
			every(ctx, min(sweepEvery, max(idle/4, lanePoll)), func() { r.failed(ctx, "end idle games", r.AbandonIdle(ctx)) })
		})
	}
	if r.store.Shared() {
		workers.Go(func() { r.store.Follow(ctx, r.watchers.wake) })
		workers.Go(func() { every(ctx, recheckEvery, r.watchers.wakeAll) })
	}
	workers.Wait()
}

// Sweep deletes what has expired, and finishes the deletion of accounts that a crash cut short.
func (r *Referee) Sweep(ctx context.Context) error {
	leavers, err := r.store.Leavers(ctx)
	for _, account := range leavers {
		err = errors.Join(err, r.Withdraw(ctx, account))
	}
	return errors.Join(err, r.store.Sweep(ctx))
}

// AbandonIdle ends the games that have had no event for too long.
func (r *Referee) AbandonIdle(ctx context.Context) error {
	since := r.config.Now().Add(-r.config.IdleAfter).Truncate(time.Millisecond)
	for ctx.Err() == nil {
		games, err := r.store.MaybeIdle(ctx, since)
		if err != nil || len(games) == 0 {
			return err
		}
		if err := r.forEach(games, func(id string) error {
			_, err := r.change(ctx, Request{}, id, func(game *repo.Game) (*repo.Change, error) {
				if repo.CanIdle(&game.Game) && game.UpdatedAt.Before(since) {
					return r.decide(game, domain.Abandon{Reason: domain.Idle})
				}
				return &repo.Change{}, r.store.NotIdle(ctx, game)
			})
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// Recover must run before a database is served. If it is a restored copy, the
// games that have a secret seed may have finished since and shown it, so they
// are abandoned. It gives their number.
func (r *Referee) Recover(ctx context.Context) (abandoned int, err error) {
	if restored, err := r.store.Restored(ctx); err != nil || !restored {
		return 0, err
	}
	// A waiting game goes whatever its dice: its host could change them to the server's.
	atRisk := func(game *repo.Game) bool {
		return game.Status == domain.Waiting || game.Status == domain.Playing && game.Rules.Dice == domain.ServerDice
	}
	for _, status := range []domain.Status{domain.Waiting, domain.Playing} {
		if err := r.store.EachGame(ctx, repo.Filter{Status: status}, func(games []*repo.Game) error {
			games = slices.DeleteFunc(games, func(game *repo.Game) bool { return !atRisk(game) })
			abandoned += len(games)
			return r.forEach(games, func(id string) error {
				_, err := r.change(ctx, Request{}, id, func(game *repo.Game) (*repo.Change, error) {
					if !atRisk(game) {
						return &repo.Change{}, nil
					}
					return r.decide(game, domain.Abandon{Reason: domain.Restored})
				})
				return err
			})
		}); err != nil {
			return 0, err
		}
	}
	return abandoned, r.store.ClearRestored(ctx)
}

// forEach works on games side by side, so that their changes share transactions. One that is gone is skipped.
func (r *Referee) forEach(games []*repo.Game, work func(id string) error) error {
	const width = 16
	var group errgroup.Group
	group.SetLimit(width)
	for _, game := range games {
		group.Go(func() error {
			if err := work(game.ID); domain.CodeOf(err) != domain.NotFound {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// failed logs an error of the referee's own work, which has no caller to go to.
func (r *Referee) failed(ctx context.Context, work string, err error) bool {
	if err == nil || ctx.Err() != nil || domain.CodeOf(err) == domain.NotFound {
		return false
	}
	r.config.Log.Error("could not "+work, "error", err)
	return true
}

func every(ctx context.Context, period time.Duration, work func()) {
	for ctx.Err() == nil {
		work()
		sleep(ctx, period)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
