package referee

import (
	"context"
	"maps"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Rematch gives the game that follows one that is over, and seats the caller in it. The first to ask makes it.
func (r *Referee) Rematch(ctx context.Context, request Request, gameID string) (Result, error) {
	return r.once(ctx, request, func() (Result, error) { return r.rematch(ctx, request, gameID) })
}

func (r *Referee) rematch(ctx context.Context, request Request, gameID string) (Result, error) {
	unlock, err := r.locks.lock(ctx, gameID)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	game, err := r.store.Game(ctx, gameID)
	if err != nil {
		return Result{}, err
	}
	if err := game.Permit(domain.ActionRematch, request.Caller); err != nil {
		return Result{}, err
	}
	if err := request.checkVersion(game); err != nil {
		return Result{}, err
	}
	if err := game.CheckRematch(); err != nil {
		return Result{}, err
	}
	if game.RematchID == "" {
		return r.offerRematch(ctx, request, game)
	}

	// This takes the rematch's lock inside the old game's. Nothing takes the two the other way round.
	permitted := ownRequest()
	permitted.Key = request.Key
	result, err := r.play(ctx, permitted, game.RematchID, domain.JoinRematch{AccountID: request.AccountID, Of: game.Setup})
	if code := domain.CodeOf(err); code == domain.NotFound || code == domain.GameOver { // it was deleted, or withdrawn
		return r.offerRematch(ctx, request, game)
	}
	return result, err
}

// offerRematch makes the new game and points the old one to it, in one transaction.
func (r *Referee) offerRematch(ctx context.Context, request Request, game *repo.Game) (Result, error) {
	accounts, err := r.accountsForRematch(ctx, game)
	if err != nil {
		return Result{}, err
	}
	next, err := r.newGame(game.Rematch(request.AccountID, accounts), domain.FromLog)
	if err != nil {
		return Result{}, err
	}
	pointer, err := r.decide(ctx, game, request, domain.OfferRematch{RematchID: next.After.ID})
	if err != nil {
		return Result{}, err
	}
	return r.saveAndAnnounce(ctx, request, next, pointer)
}

// accountsForRematch has the host too, whose local seats are opened if the account has been deleted.
func (r *Referee) accountsForRematch(ctx context.Context, game *repo.Game) (domain.Accounts, error) {
	accounts, err := r.store.Accounts(ctx, []string{game.HostID})
	if err != nil {
		return nil, err
	}
	seated, err := r.store.AccountsIn(ctx, nil, game)
	maps.Copy(accounts, seated)
	return accounts, err
}
