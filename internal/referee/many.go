package referee

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// PlayEach plays one command in several games. It passes over a game that refuses it with one of some codes.
func (r *Referee) PlayEach(ctx context.Context, request Request, games []*repo.Game, command domain.Command, harmless ...domain.Code) error {
	return InParallel(ctx, repo.IDs(games), func(gameID string) error {
		if _, err := r.Play(ctx, request, gameID, command); !slices.Contains(harmless, domain.CodeOf(err)) {
			return err
		}
		return nil
	})
}

// InParallel works on several games at once, so that their changes share transactions. One that is gone or damaged
// is skipped, and after a failure no more are begun. Each has the full time to wait for the database.
func InParallel(ctx context.Context, gameIDs []string, work func(gameID string) error) error {
	const width = 16
	dbwait.Renew(ctx)
	group, unfailed := errgroup.WithContext(context.WithoutCancel(ctx))
	group.SetLimit(width)
	for _, gameID := range gameIDs {
		if unfailed.Err() != nil {
			break
		}
		group.Go(func() error {
			err := jobs.Recover(func() error { return work(gameID) })
			if code := domain.CodeOf(err); code == domain.NotFound || code == domain.GameDamaged {
				return nil
			}
			return jobs.InGame(gameID, err)
		})
	}
	return group.Wait()
}
