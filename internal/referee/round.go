package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// LaunchRound launches every table of a league's next round, or none. The league is as it was loaded,
// but with that round counted. It fails with [repo.ErrStale] if the league has changed since.
func (r *Referee) LaunchRound(ctx context.Context, league *domain.League, tables []domain.Setup, key *domain.IdempotencyKey) error {
	receipt := repo.Receipt{Key: key, SubjectID: league.ID, Round: league.Rounds}
	change := &repo.Change{Receipt: receipt, CheckQuotas: r.config.Quotas, RoundOf: league}
	for _, setup := range tables {
		step, err := r.newGame(ctx, setup, domain.FromRequest)
		if err != nil {
			return err
		}
		step.After.Keepers = league.Keepers
		change.Steps = append(change.Steps, step)
	}
	return r.commit(ctx, change)
}

// RingBells ends all the games of a round that are still in play.
// The receipt is saved last, so the repeat of a request that failed halfway rings the rest.
func (r *Referee) RingBells(ctx context.Context, request Request, round domain.GameFilter) error {
	round.Status = domain.Playing
	page, err := r.store.Games.List(ctx, round)
	if err != nil {
		return err
	}
	if err := r.PlayEach(ctx, Request{Caller: request.Caller}, page.Games, domain.RingBell{}, domain.GameOver); err != nil {
		return err
	}
	return r.commit(ctx, &repo.Change{Receipt: repo.Receipt{Key: request.Key, SubjectID: round.LeagueID}})
}
