package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Rematch gives the game that follows one that is over, and seats the caller in it. The first to ask makes it.
func (r *Referee) Rematch(ctx context.Context, req Request, id string) (result Result, err error) {
	err = r.withGame(ctx, id, func(game *repo.Game) error {
		refusal := game.CanRematch()
		if !game.HasMember(req.Caller) {
			refusal = errNoSeat
		}
		if err := req.firstRefusal(game, refusal); err != nil {
			return err
		}
		if game.RematchID != "" {
			result, err = r.takeKeptSeats(ctx, req, game.RematchID)
			if domain.CodeOf(err) != domain.NotFound { // one that its host deleted is offered anew
				return err
			}
		}
		offer, err := r.offerRematch(ctx, game, req.Caller)
		if err == nil {
			result, err = r.commit(ctx, req, nil, offer)
		}
		return err
	})
	return r.orReplay(ctx, req, result, err)
}

// offerRematch makes the new game and points the old one to it, in one change.
func (r *Referee) offerRematch(ctx context.Context, game *repo.Game, host string) (*repo.Change, error) {
	gone, err := r.deletedAccounts(ctx, game.Members())
	if err != nil {
		return nil, err
	}
	setup := game.Rematch(host)
	for i, seat := range setup.Seats {
		if gone[seat.AccountID] {
			setup.Seats[i].AccountID, setup.Seats[i].Name = "", ""
		}
	}
	next, err := r.newGame(setup)
	if err != nil {
		return nil, err
	}
	change, err := r.decide(game, domain.OfferRematch{RematchID: next.After.ID})
	change.Steps, change.Entrant = append(change.Steps, next), r.entrant(host)
	return change, err
}

// takeKeptSeats holds the rematch's lock inside the old game's. Nothing takes the two the other way round.
func (r *Referee) takeKeptSeats(ctx context.Context, req Request, id string) (Result, error) {
	req.Versions = nil // they were the old game's
	return r.changeLocked(ctx, req, id, func(game *repo.Game) (*repo.Change, error) {
		if game.Status != domain.Waiting || len(game.SeatsKeptFor(req.Caller)) == 0 {
			return &repo.Change{}, nil
		}
		return r.seat(game, req.Caller, nil)
	})
}
