package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// removedAtOnce is how many old games share a transaction.
const removedAtOnce = 16

// retentionPause is the time between two looks for what is old.
func retentionPause(keepFor time.Duration) time.Duration {
	return min(max(keepFor/4, time.Second), time.Hour)
}

// RemoveOld removes the games that have been over for longer than they are kept, and then the accounts that
// have been unused as long and have nothing left. It rests after each small step for as long as the step took.
func (r *Referee) RemoveOld(ctx context.Context) error {
	since := r.config.Now().Add(-r.config.KeepFor)
	rest := func(worked time.Duration) { jobs.Sleep(ctx, worked) }
	finished, err := r.removeOldGames(ctx, domain.Finished, since, rest)
	if err != nil {
		return err
	}
	abandoned, err := r.removeOldGames(ctx, domain.Abandoned, since, rest)
	if err != nil {
		return err
	}
	accounts, err := r.store.RemoveUnusedPlayers(ctx, since, rest)
	if finished+abandoned+accounts > 0 {
		r.config.Log.Info("removed what was old", "games", finished+abandoned, "accounts", accounts)
	}
	return err
}

var errRestAreNewer = errors.New("the remaining games were launched too lately to be old")

func (r *Referee) removeOldGames(ctx context.Context, status domain.Status, since time.Time, rest func(time.Duration)) (removed int, err error) {
	leagues := map[string]bool{}
	err = r.store.EachGame(ctx, Filter{Status: status, OldestFirst: true}, func(games []*repo.Game) error {
		for chunk := range slices.Chunk(games, removedAtOnce) {
			began := time.Now()
			old, err := r.oldAmong(ctx, chunk, since, leagues)
			if err != nil {
				return err
			}
			if err := r.removeIfOver(ctx, old, since); err != nil {
				return err
			}
			removed += len(old)
			if !chunk[len(chunk)-1].CreatedAt.Before(since) {
				return errRestAreNewer
			}
			rest(time.Since(began))
		}
		return nil
	})
	if errors.Is(err, errRestAreNewer) {
		err = nil
	}
	return removed, err
}

// oldAmong picks the games that may go. Leagues remembers which leagues still exist.
func (r *Referee) oldAmong(ctx context.Context, games []*repo.Game, since time.Time, leagues map[string]bool) (old []*repo.Game, err error) {
	for _, game := range games {
		_, isKnown := leagues[game.LeagueID]
		if game.LeagueID != "" && !isKnown {
			leagues[game.LeagueID], err = r.store.HasLeague(ctx, game.LeagueID)
			if err != nil {
				return nil, err
			}
		}
		if game.OverSince(since) && !leagues[game.LeagueID] {
			old = append(old, game)
		}
	}
	return old, nil
}

// removeIfOver leaves a game that has just been corrected or reopened.
func (r *Referee) removeIfOver(ctx context.Context, games []*repo.Game, since time.Time) error {
	request := ownRequest()
	request.Expects = func(game *domain.Game, _ string) bool { return game.OverSince(since) }
	return sideBySide(ctx, idsOf(games), func(gameID string) error {
		if err := r.Delete(ctx, request, gameID); domain.CodeOf(err) != domain.VersionMismatch {
			return err
		}
		return nil
	})
}
