package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// LaunchRound launches every table of a league's next round, or none. The league is as it was loaded,
// but with that round counted. It fails with [repo.ErrStale] if the league has changed since.
func (r *Referee) LaunchRound(ctx context.Context, league *domain.League, tables []domain.Setup, receipt *repo.Receipt) error {
	change := &repo.Change{Receipt: receipt, CheckQuotas: r.config.Quotas, RoundOf: league}
	for _, setup := range tables {
		step, err := r.newGame(setup, domain.FromRequest)
		if err != nil {
			return err
		}
		step.After.Keepers = league.Keepers
		change.Steps = append(change.Steps, step)
	}
	return r.saveMany(ctx, change)
}

// RingBells ends all of these games that are still in play.
// The receipt is saved last, so the repeat of a request that failed halfway rings the rest.
func (r *Referee) RingBells(ctx context.Context, caller domain.Caller, filter Filter, receipt *repo.Receipt) error {
	filter.Status = domain.Playing
	page, err := r.store.Games(ctx, filter)
	if err != nil {
		return err
	}
	err = sideBySide(ctx, idsOf(page.Games), func(gameID string) error {
		_, err := r.Play(ctx, Request{Caller: caller}, gameID, domain.RingBell{})
		if domain.CodeOf(err) == domain.GameOver { // it has ended meanwhile
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.store.Save(ctx, &repo.Change{Receipt: receipt})
}

func (r *Referee) saveMany(ctx context.Context, change *repo.Change) error {
	if err := r.store.Save(ctx, change); err != nil {
		return err
	}
	r.announce(change.Steps...)
	return nil
}
