package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// LaunchRound launches every table of a league's next round, or none, and shows them. The league is as it was
// loaded, but with that round counted. It fails with [repo.ErrStale] if the league has changed since.
func (r *Referee) LaunchRound(ctx context.Context, league *domain.League, tables []domain.Setup,
	key *domain.IdempotencyKey,
) ([]view.Result, error) {
	receipt := repo.Receipt{Key: key, SubjectID: league.ID, Round: league.Rounds}
	change := &repo.Change{Receipt: receipt, CheckQuotas: r.config.Quotas, RoundOf: league}
	var games []*repo.Game
	for _, setup := range tables {
		step, err := r.newGame(ctx, setup, domain.FromRequest)
		if err != nil {
			return nil, err
		}
		step.After.Keepers = league.Keepers
		change.Steps, games = append(change.Steps, step), append(games, step.After)
	}
	// The reply is made first, since the league may be deleted as soon as the round is stored.
	shown, err := r.config.View.ShowAll(ctx, games)
	if err != nil {
		return nil, err
	}
	for i := range shown {
		shown[i].Events = change.Steps[i].Events
	}
	return shown, r.commit(ctx, change, shown...)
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
