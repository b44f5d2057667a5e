package referee

import (
	"context"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/strategy"
)

// Game shows a game as it is now.
func (r *Referee) Game(ctx context.Context, id string) (Result, error) {
	return r.Events(ctx, id, Place{}, 0)
}

// Events shows a game with up to limit of its events after a place. It gives fewer if they list many seats.
func (r *Referee) Events(ctx context.Context, id string, after Place, limit int) (Result, error) {
	game, err := r.store.Game(ctx, id)
	if err != nil {
		return Result{}, err
	}
	if err := after.check(game); err != nil {
		return Result{}, err
	}
	events, err := r.store.Events(ctx, game, after.Version, after.Version+limit)
	if err != nil {
		return Result{}, err
	}
	return r.show(ctx, game, shortPage(events))
}

// shortPage ends a page of events once they have listed [repo.SeatsPerPage] seats.
func shortPage(events []domain.Event) []domain.Event {
	seats := 0
	for i := range events {
		if seats >= repo.SeatsPerPage {
			return slices.Clone(events[:i]) // a copy lets go of the rest
		}
		seats += len(events[i].Seats)
		if events[i].Setup != nil {
			seats += len(events[i].Setup.Seats)
		}
	}
	return events
}

// Filter picks the games of a list.
type Filter = repo.Filter

// Period is a range of time.
type Period = repo.Period

// Counted picks the games that standings add up.
type Counted = repo.Counted

// Page is a page of a list.
type Page struct {
	Games []Result
	// Damaged has the ids of the games that were passed over.
	Damaged []string
	// Next is the cursor of the next page, if there is one.
	Next string
}

// List gives a page of games.
func (r *Referee) List(ctx context.Context, filter Filter) (Page, error) {
	stored, err := r.store.Games(ctx, filter)
	if err != nil {
		return Page{}, err
	}
	accounts, err := r.store.AccountsIn(ctx, nil, stored.Games...)
	if err != nil {
		return Page{}, err
	}
	page := Page{Games: make([]Result, len(stored.Games)), Damaged: stored.Damaged, Next: stored.Next}
	for i, game := range stored.Games {
		page.Games[i], err = r.showWith(ctx, game, nil, accounts)
		if err != nil {
			return Page{}, err
		}
	}
	return page, nil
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
