package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Result is a game, the events that were asked for or made, and all else that it takes to show them.
type Result struct {
	Game     *domain.Game
	Events   []domain.Event
	Accounts domain.Accounts
	// Undo has as much of the game's next undo as it takes to tell whether that would be allowed.
	Undo domain.Undo
	// Seed is nil until the game is over, so nothing above the referee can show it early.
	Seed     *domain.Seed
	JoinCode string
}

// SeatNames gives the name that each seat goes by.
func (r Result) SeatNames() []string { return r.Accounts.SeatNames(r.Game.Seats) }

// show makes the result for a game and some of its events.
func (r *Referee) show(ctx context.Context, game *repo.Game, events []domain.Event) (Result, error) {
	accounts, err := r.store.AccountsIn(ctx, events, game)
	if err != nil {
		return Result{}, err
	}
	return r.showWith(ctx, game, events, accounts)
}

func (r *Referee) showWith(ctx context.Context, game *repo.Game, events []domain.Event, accounts domain.Accounts) (Result, error) {
	result := Result{Accounts: accounts, Undo: domain.Undo{Accounts: accounts}, JoinCode: game.JoinCode}
	result.Game, result.Events = accounts.Conceal(&game.Game, events)
	if game.Status.Over() {
		result.Seed = &game.Seed
	}
	if game.UndoDependsOnEarlier(accounts) {
		earlier, err := r.store.GameAt(ctx, game, game.UndoTo)
		if err != nil {
			return Result{}, err
		}
		result.Undo.Earlier = earlier.Game
	}
	return result, nil
}
