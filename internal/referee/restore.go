package referee

import (
	"context"
	"sync/atomic"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Recover must run before a database is served. If it is a restored copy, it
// abandons the games whose seeds may be known, and gives their number.
func (r *Referee) Recover(ctx context.Context) (int, error) {
	restored, err := r.store.Restored(ctx)
	if err != nil || !restored {
		return 0, err
	}
	var abandoned atomic.Int64
	abandon := func(gameID string) error {
		result, err := r.Play(ctx, ownRequest(), gameID, domain.AbandonIfSeedAtRisk{})
		if len(result.Events) > 0 {
			abandoned.Add(1)
		}
		return err
	}
	for _, status := range []domain.Status{domain.Waiting, domain.Playing} {
		err := r.store.EachGame(ctx, repo.Filter{Status: status}, func(games []*repo.Game) error { return sideBySide(ctx, games, abandon) })
		if err != nil {
			return 0, err
		}
	}
	return int(abandoned.Load()), r.store.ClearRestored(ctx)
}
