package view

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Result is a game, the events that were asked for or made, and all else that it takes to show them.
type Result struct {
	Game   *domain.Game
	Events []domain.Event
	People domain.People
	// Undo has as much of the game's next undo as it takes to tell whether that would be allowed.
	Undo domain.Undo
	// History changes whenever the game's log may have been cut back.
	History string
	// Seeds is nil until the game is over, so nothing above this package can show one early.
	Seeds    []domain.Seed
	JoinCode string

	// stored lets more of its log be read with no second read of the game.
	stored *repo.Game
}

// SeatNames gives the name that each seat goes by.
func (r Result) SeatNames() []string { return r.People.SeatNames(r.Game.Seats) }

// PlaceAt gives the place of one of the game's versions.
func (r Result) PlaceAt(version int) Place { return Place{History: r.History, Version: version} }

// Show makes the result for a game and some of its events.
func (v *Games) Show(ctx context.Context, game *repo.Game, events []domain.Event) (Result, error) {
	people, err := v.accounts.PeopleIn(ctx, events, game)
	if err != nil {
		return Result{}, err
	}
	return v.showWith(ctx, game, events, people)
}

func (v *Games) showWith(ctx context.Context, game *repo.Game, events []domain.Event, people domain.People) (Result, error) {
	result := Result{People: people, Undo: domain.Undo{Accounts: people.Accounts}, JoinCode: game.JoinCode, History: game.History(), stored: game}
	result.Game, result.Events = people.Conceal(&game.Game, events)
	if game.Status.Over() {
		result.Seeds = game.Seeds
	}
	// A version in the middle of these events may not be stored yet. It is where a ban resigned the first of two seats.
	isStored := game.UndoTo <= game.Version-len(events)
	if isStored && game.UndoDependsOnEarlier(people.Accounts) {
		earlier, err := v.games.At(ctx, game, game.UndoTo)
		switch {
		case err == nil:
			result.Undo.Earlier = earlier.Game
		case domain.CodeOf(err) != domain.GameDamaged: // with a damaged log, no undo is offered
			return Result{}, err
		}
	}
	return result, nil
}

// ShowAll makes the results for several games, with one look for all their people.
func (v *Games) ShowAll(ctx context.Context, games []*repo.Game) ([]Result, error) {
	people, err := v.accounts.PeopleIn(ctx, nil, games...)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(games))
	for i, game := range games {
		results[i], err = v.showWith(ctx, game, nil, people)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
