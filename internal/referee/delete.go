package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Delete removes a game of the caller's that no other account sits in, or for the operator any game.
func (r *Referee) Delete(ctx context.Context, request Request, gameID string) error {
	_, err := repo.RetryOnConflict(func() (struct{}, error) { return struct{}{}, r.delete(ctx, request, gameID) })
	return err
}

func (r *Referee) delete(ctx context.Context, request Request, gameID string) error {
	unlock, err := r.locks.lock(ctx, gameID)
	if err != nil {
		return err
	}
	defer unlock()
	game, err := r.store.Game(ctx, gameID)
	if domain.CodeOf(err) == domain.GameDamaged {
		game, err = r.store.Salvage(ctx, gameID, request.AccountID)
	}
	if err != nil {
		return err
	}
	if err := game.Permit(domain.ActionDelete, request.Caller); err != nil {
		return err
	}
	if err := request.checkVersion(game); err != nil {
		return err
	}
	// An account never comes back once it is deleted, so this verdict still holds at the commit.
	members, err := r.store.Accounts(ctx, game.Participants())
	if err != nil {
		return err
	}
	if err := game.CheckDelete(request.AccountID, members); err != nil {
		return err
	}
	step := repo.Step{Before: game}
	if err := r.store.Save(ctx, &repo.Change{Steps: []repo.Step{step}}); err != nil {
		return err
	}
	r.wake(step)
	return nil
}
