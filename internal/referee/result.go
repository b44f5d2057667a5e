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
	// History changes whenever the game's log may have been cut back.
	History string
	// Seeds is nil until the game is over, so nothing above the referee can show one early.
	Seeds    []domain.Seed
	JoinCode string
}

// SeatNames gives the name that each seat goes by.
func (r Result) SeatNames() []string { return r.Accounts.SeatNames(r.Game.Seats) }

// PlaceAt gives the place of one of the game's versions.
func (r Result) PlaceAt(version int) Place { return Place{History: r.History, Version: version} }

// show makes the result for a game and some of its events.
func (r *Referee) show(ctx context.Context, game *repo.Game, events []domain.Event) (Result, error) {
	accounts, err := r.store.AccountsIn(ctx, events, game)
	if err != nil {
		return Result{}, err
	}
	return r.showWith(ctx, game, events, accounts)
}

func (r *Referee) showWith(ctx context.Context, game *repo.Game, events []domain.Event, accounts domain.Accounts) (Result, error) {
	result := Result{Accounts: accounts, Undo: domain.Undo{Accounts: accounts}, JoinCode: game.JoinCode, History: historyOf(game)}
	result.Game, result.Events = accounts.Conceal(&game.Game, events)
	if game.Status.Over() {
		result.Seeds = game.Seeds
	}
	if game.UndoDependsOnEarlier(accounts) {
		earlier, err := r.store.GameAt(ctx, game, game.UndoTo)
		switch {
		case err == nil:
			result.Undo.Earlier = earlier.Game
		case domain.CodeOf(err) != domain.GameDamaged: // with a damaged log, no undo is offered
			return Result{}, err
		}
	}
	return result, nil
}
