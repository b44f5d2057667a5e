package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Delete removes a game of the caller's that no other account sits in, or for the operator any game.
func (r *Referee) Delete(ctx context.Context, request Request, gameID string) error {
	load := func(ctx context.Context, gameID string) (*repo.Game, error) {
		game, err := r.store.Games.Get(ctx, gameID)
		if domain.CodeOf(err) == domain.GameDamaged {
			return r.store.Games.Salvage(ctx, gameID, request.AccountID)
		}
		return game, err
	}
	return r.withGame(ctx, gameID, load, func(game *repo.Game) error {
		if err := request.check(game, domain.ActionDelete); err != nil {
			return err
		}
		// An account never comes back once it is deleted, so this verdict still holds at the commit.
		accounts, err := r.store.Accounts.ByID(ctx, game.Participants())
		if err != nil {
			return err
		}
		if err := game.CheckDelete(request.AccountID, accounts); err != nil {
			return err
		}
		return r.commit(ctx, &repo.Change{Steps: []repo.Step{{Before: game, Removal: request.Removal}}})
	})
}

// Withdraw deletes a game that is a deleted account's alone, and takes the account out of any other.
// The game of a league that has passed to someone else follows it.
func (r *Referee) Withdraw(ctx context.Context, accountID, gameID string) error {
	if passed, err := r.passToHeir(ctx, gameID); passed || err != nil {
		return err
	}
	request := OwnRequest()
	request.AccountID = accountID
	err := r.Delete(ctx, request, gameID)
	if domain.CodeOf(err) != domain.GameShared {
		return err
	}
	result, err := r.Play(ctx, OwnRequest(), gameID, domain.Withdraw{AccountID: accountID})
	if err != nil || len(result.Events) > 0 {
		return err
	}
	// With no new event the game is still put in its accounts' feeds, so that their copies lose the name.
	return r.withGame(ctx, gameID, r.store.Games.Get, func(game *repo.Game) error {
		return r.commit(ctx, &repo.Change{Steps: []repo.Step{{Before: game, After: game}}})
	})
}
