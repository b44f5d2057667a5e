package referee

import (
	"context"
	"slices"
	"strings"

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

// RingBells ends all of these games that are still in play, in one transaction. The caller has been permitted.
func (r *Referee) RingBells(ctx context.Context, filter Filter, receipt *repo.Receipt) error {
	filter.Status, filter.Complete = domain.Playing, true
	games, _, err := r.store.Games(ctx, filter)
	if err != nil {
		return err
	}
	// Whoever holds several games' locks takes them in this order, so that no two wait for each other.
	slices.SortFunc(games, func(a, b *repo.Game) int { return strings.Compare(a.ID, b.ID) })
	var unlocks []func()
	defer func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}()
	for _, game := range games {
		unlock, err := r.locks.lock(ctx, game.ID)
		if err != nil {
			return err
		}
		unlocks = append(unlocks, unlock)
	}

	games, _, err = r.store.Games(ctx, filter) // again, now that they stand still
	if err != nil {
		return err
	}
	change := &repo.Change{Receipt: receipt}
	for _, game := range games {
		step, err := r.decide(ctx, game, ownRequest(), domain.RingBell{})
		if err != nil {
			return err
		}
		change.Steps = append(change.Steps, step)
	}
	return r.saveMany(ctx, change)
}

func (r *Referee) saveMany(ctx context.Context, change *repo.Change) error {
	if err := r.store.Save(ctx, change); err != nil {
		return err
	}
	r.announce(change.Steps...)
	return nil
}
