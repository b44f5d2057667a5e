package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// Rematch gives the game that follows one that is over, and seats the caller in it. The first to ask makes it.
func (r *Referee) Rematch(ctx context.Context, request Request, gameID string) (view.Result, error) {
	return r.once(ctx, request, func() (result view.Result, err error) {
		err = r.withGame(ctx, gameID, r.store.Games.Get, func(game *repo.Game) error {
			result, err = r.rematch(ctx, request, game)
			return err
		})
		return result, err
	})
}

func (r *Referee) rematch(ctx context.Context, request Request, game *repo.Game) (view.Result, error) {
	if err := request.check(game, domain.ActionRematch); err != nil {
		return view.Result{}, err
	}
	if err := game.CheckRematch(); err != nil {
		return view.Result{}, err
	}
	if game.RematchID == "" {
		return r.offerRematch(ctx, request, game)
	}

	// This takes the rematch's lock inside the old game's. Nothing takes the two the other way round.
	permitted := OwnRequest()
	permitted.Key = request.Key
	result, err := r.play(ctx, permitted, game.RematchID, domain.JoinRematch{AccountID: request.AccountID, Of: game.Setup})
	if code := domain.CodeOf(err); code == domain.NotFound || code == domain.GameOver { // it was deleted, or withdrawn
		return r.offerRematch(ctx, request, game)
	}
	return result, err
}

// offerRematch makes the new game and points the old one to it, in one transaction.
func (r *Referee) offerRematch(ctx context.Context, request Request, game *repo.Game) (view.Result, error) {
	people, err := r.peopleForRematch(ctx, game)
	if err != nil {
		return view.Result{}, err
	}
	next, err := r.newGame(ctx, game.Rematch(request.AccountID, people), domain.FromLog)
	if err != nil {
		return view.Result{}, err
	}
	pointer, err := r.decide(ctx, game, request, domain.OfferRematch{RematchID: next.After.ID})
	if err != nil {
		return view.Result{}, err
	}
	return r.save(ctx, request, next, pointer)
}

// peopleForRematch has the host too, whose local seats are opened if the account has been deleted.
func (r *Referee) peopleForRematch(ctx context.Context, game *repo.Game) (domain.People, error) {
	people, err := r.store.Accounts.PeopleIn(ctx, nil, game)
	if err != nil {
		return people, err
	}
	people.Accounts, err = r.store.Accounts.ByID(ctx, append(domain.AccountsIn(&game.Game, nil), game.HostID))
	return people, err
}
