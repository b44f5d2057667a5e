package referee

import (
	"context"

	"example.com/pig/internal/repo"
	"example.com/pig/internal/strategy"
)

// Game shows a game as it is now.
func (r *Referee) Game(ctx context.Context, id string) (Result, error) {
	return r.Events(ctx, id, 0, 0)
}

// Events shows a game with up to limit of its events after a version.
func (r *Referee) Events(ctx context.Context, id string, after, limit int) (Result, error) {
	game, err := r.store.Game(ctx, id)
	if err != nil {
		return Result{}, err
	}
	after = min(after, game.Version)
	return r.showEvents(ctx, game, after, after+limit)
}

func (r *Referee) showEvents(ctx context.Context, game *repo.Game, after, upTo int) (Result, error) {
	events, err := r.store.Events(ctx, game, after, upTo)
	if err != nil {
		return Result{}, err
	}
	return r.show(ctx, game, events)
}

// Filter picks the games of a list.
type Filter = repo.Filter

// Period is a range of time.
type Period = repo.Period

// Counted picks the games that standings add up.
type Counted = repo.Counted

// List gives a page of games, and the cursor of the next if there is one.
func (r *Referee) List(ctx context.Context, filter Filter) (page []Result, next string, err error) {
	games, next, err := r.store.Games(ctx, filter)
	if err != nil {
		return nil, "", err
	}
	accounts, err := r.store.AccountsIn(ctx, nil, games...)
	if err != nil {
		return nil, "", err
	}
	page = make([]Result, len(games))
	for i, game := range games {
		page[i], err = r.showWith(ctx, game, nil, accounts)
		if err != nil {
			return nil, "", err
		}
	}
	return page, next, nil
}

// Advice gives the best move for the seat to play, and the version that it is for. It takes no lock.
func (r *Referee) Advice(ctx context.Context, id string) (strategy.Advice, int, error) {
	game, err := r.store.Game(ctx, id)
	if err != nil {
		return strategy.Advice{}, 0, err
	}
	if err := game.CheckAdvice(); err != nil {
		return strategy.Advice{}, 0, err
	}
	advice, err := r.config.Solver.AdviseGame(ctx, &game.Game)
	return advice, game.Version, err
}
