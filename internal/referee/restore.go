package referee

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Reseed gives a new seed to each game that needs one since a restore, and gives their number. It is quick if there has
// been none. No game waits for it: one that is played meanwhile gets its seed then.
func (r *Referee) Reseed(ctx context.Context) (int, error) {
	epoch := r.store.Games.Epoch()
	isDone, err := r.store.Games.IsReseeded(ctx, epoch)
	if err != nil || isDone {
		return 0, err
	}
	reseeded := 0
	reseedPage := func(games []*repo.Game) error {
		games = slices.DeleteFunc(games, func(game *repo.Game) bool { return !game.NeedsNewSeed() })
		reseeded += len(games)
		return InParallel(ctx, repo.IDs(games), func(gameID string) error {
			return r.withGame(ctx, gameID, r.loadToPlay, func(*repo.Game) error { return nil })
		})
	}
	for _, status := range []domain.Status{domain.Waiting, domain.Playing} {
		if err := r.store.Games.EachPage(ctx, domain.GameFilter{Status: status}, reseedPage); err != nil {
			return 0, err
		}
	}
	r.config.Log.Info("gave new seeds to the games whose dice may have been seen", "games", reseeded)
	return reseeded, r.store.Games.SaveReseeded(ctx, epoch)
}

// followRestores deals with each restore that happens under this instance, until ctx ends.
func (r *Referee) followRestores(ctx context.Context) {
	var again <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.store.Games.NewEpoch():
			r.config.Live.WakeAll()
		case <-again:
		}
		if _, err := r.Reseed(ctx); err != nil && ctx.Err() == nil {
			r.config.Log.Warn("not all games have their new seeds yet", "error", err)
			again = time.After(time.Second)
		}
	}
}

// loadToPlay loads a game whose lock the caller holds. If the game needs a new seed, that is stored and published first.
func (r *Referee) loadToPlay(ctx context.Context, gameID string) (*repo.Game, error) {
	game, err := r.store.Games.Get(ctx, gameID)
	if err != nil || !game.NeedsNewSeed() {
		return game, err
	}
	seed := newSeed()
	events, err := domain.Decide(game.Game, domain.Reseed{SeedHash: seed.Hash()}, r.config.Now(), nil)
	if err != nil {
		return nil, err
	}
	step := repo.Step{Before: game, After: game.WithSeed(seed).Then(events), Events: events}
	return step.After, r.commit(ctx, &repo.Change{Steps: []repo.Step{step}})
}

func newSeed() (seed domain.Seed) {
	_, _ = rand.Read(seed[:]) // never fails
	return seed
}
