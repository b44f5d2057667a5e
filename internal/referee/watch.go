package referee

import (
	"context"

	"example.com/pig/internal/repo"
	"example.com/pig/internal/watch"
)

// Watch is a wake-up for one reader of a game.
type Watch = watch.Watch

// Watch starts watching a game. Call it before reading, so that no change falls between the two.
func (r *Referee) Watch(id string) Watch { return r.watchers.Watch(id) }

// followOtherInstances wakes the watchers of games that other instances change, until ctx ends.
func (r *Referee) followOtherInstances(ctx context.Context) {
	if !r.store.Shared() {
		return
	}
	r.watchers.Follow(ctx, watch.Source{
		Notices: r.store.Notices(repo.GamesTopic), Versions: r.store.GameVersions, RecheckEvery: r.config.RecheckEvery, Log: r.config.Log,
	})
}
