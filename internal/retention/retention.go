// Package retention removes the games and the accounts that are older than the operator wants kept.
package retention

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
)

// removedAtOnce is how many old games share a transaction.
const removedAtOnce = 16

// Retention does its work while [Retention.Run] runs.
type Retention struct {
	Games    repo.Games
	Accounts repo.Accounts
	Leagues  repo.Leagues
	Referee  *referee.Referee
	Log      *slog.Logger
	// KeepFor is how long a game is kept once it is over. 0 is for ever.
	KeepFor time.Duration
}

// Run looks for what is old at least once an hour, until ctx ends.
func (r *Retention) Run(ctx context.Context) {
	if r.KeepFor > 0 {
		pause := min(max(r.KeepFor/4, time.Second), time.Hour)
		jobs.Every(ctx, pause, r.Log, "remove what is old", r.RemoveOld)
	}
}

// RemoveOld removes the games that have been over for longer than they are kept, and then the accounts that
// have been unused as long and have nothing left. It rests after each small step for as long as the step took.
func (r *Retention) RemoveOld(ctx context.Context) error {
	since := r.Games.Now().Add(-r.KeepFor)
	rest := func(worked time.Duration) { jobs.Sleep(ctx, worked) }
	finished, err := r.removeOldGames(ctx, domain.Finished, since, rest)
	if err != nil {
		return err
	}
	abandoned, err := r.removeOldGames(ctx, domain.Abandoned, since, rest)
	if err != nil {
		return err
	}
	accounts, err := r.Accounts.RemoveUnused(ctx, since, rest)
	if finished+abandoned+accounts > 0 {
		r.Log.Info("removed what was old", "games", finished+abandoned, "accounts", accounts)
	}
	return err
}

var errRestAreNewer = errors.New("the remaining games were launched too lately to be old")

func (r *Retention) removeOldGames(ctx context.Context, status domain.Status, since time.Time, rest func(time.Duration)) (removed int, err error) {
	leagues := map[string]bool{}
	err = r.Games.EachPage(ctx, domain.GameFilter{Status: status, OldestFirst: true}, func(games []*repo.Game) error {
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
func (r *Retention) oldAmong(ctx context.Context, games []*repo.Game, since time.Time, leagues map[string]bool) (old []*repo.Game, err error) {
	for _, game := range games {
		_, isKnown := leagues[game.LeagueID]
		if game.LeagueID != "" && !isKnown {
			leagues[game.LeagueID], err = r.Leagues.Exists(ctx, game.LeagueID)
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
func (r *Retention) removeIfOver(ctx context.Context, games []*repo.Game, since time.Time) error {
	request := referee.OwnRequest()
	request.Removal = domain.Retention
	request.Expects = func(game *domain.Game, _ string) bool { return game.OverSince(since) }
	return referee.InParallel(ctx, repo.IDs(games), func(gameID string) error {
		if err := r.Referee.Delete(ctx, request, gameID); domain.CodeOf(err) != domain.VersionMismatch {
			return err
		}
		return nil
	})
}
