package referee

import (
	"context"
	"sync"

	"example.com/pig/internal/repo"
	"example.com/pig/internal/watch"
)

// Watch is a wake-up for one reader.
type Watch = watch.Watch

// Watch starts watching a game. Call it before reading, so that no change falls between the two.
func (r *Referee) Watch(id string) Watch { return r.watchers.Watch(id) }

// WatchAccount starts watching an account's feed and its seek.
func (r *Referee) WatchAccount(id string) Watch { return r.accountWatchers.Watch(id) }

// WakeAccount wakes an account's watchers on every instance.
func (r *Referee) WakeAccount(id string) {
	r.accountWatchers.Wake(id)
	r.store.TellAccount(id)
}

// wake wakes all who watch the game of a step that is on disk, or a feed that it has changed.
func (r *Referee) wake(step repo.Step) {
	r.watchers.Wake(step.Game().ID)
	for _, account := range step.FeedsChanged() {
		r.WakeAccount(account)
	}
}

// followOtherInstances wakes the watchers of what other instances change, until ctx ends.
func (r *Referee) followOtherInstances(ctx context.Context) {
	if !r.store.Shared() {
		return
	}
	games := watch.Source{RecheckEvery: r.config.RecheckEvery, Log: r.config.Log}
	accounts := games
	games.Notices, games.Versions = r.store.Notices(repo.GamesTopic), r.store.GameVersions
	accounts.Notices, accounts.Versions = r.store.Notices(repo.AccountsTopic), r.store.FeedVersions
	var following sync.WaitGroup
	following.Go(func() { r.watchers.Follow(ctx, games) })
	following.Go(func() { r.accountWatchers.Follow(ctx, accounts) })
	following.Wait()
}
