package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Move plays for the caller's seat: the one named, or else the one to play.
// The command is a Commit, a Roll, a Hold or a WholeTurn.
func (r *Referee) Move(ctx context.Context, req Request, id string, seat *int, command func(seat int) domain.Command) (Result, error) {
	return r.forSeat(ctx, req, id, seat, seatToMove, command)
}

// Resign takes one of the caller's seats out of a game.
func (r *Referee) Resign(ctx context.Context, req Request, id string, seat *int) (Result, error) {
	return r.forSeat(ctx, req, id, seat, seatToResign, func(seat int) domain.Command { return domain.Resign{Seat: seat} })
}

// Leave opens a seat of a waiting game: the caller's, or any if the caller is the host.
func (r *Referee) Leave(ctx context.Context, req Request, id string, seat *int) (Result, error) {
	return r.forSeat(ctx, req, id, seat, seatToLeave, func(seat int) domain.Command { return domain.Leave{Seat: seat} })
}

func (r *Referee) forSeat(ctx context.Context, req Request, id string, named *int,
	find func(*domain.Game, string, *int) (int, error), command func(seat int) domain.Command,
) (Result, error) {
	return r.change(ctx, req, id, func(game *repo.Game) (*repo.Change, error) {
		seat, err := find(&game.Game, req.Caller, named)
		if err != nil {
			return nil, err
		}
		return r.decide(game, command(seat))
	})
}

// Start begins a game without its open seats.
func (r *Referee) Start(ctx context.Context, req Request, id string) (Result, error) {
	return r.forHost(ctx, req, id, domain.Start{})
}

// ChangeRules changes some rules of a waiting game.
func (r *Referee) ChangeRules(ctx context.Context, req Request, id string, patch domain.RulesPatch) (Result, error) {
	return r.forHost(ctx, req, id, domain.ChangeRules{Patch: patch})
}

// Abandon ends the caller's game early.
func (r *Referee) Abandon(ctx context.Context, req Request, id string) (Result, error) {
	return r.forHost(ctx, req, id, domain.Abandon{Reason: domain.ByHost})
}

func (r *Referee) forHost(ctx context.Context, req Request, id string, command domain.Command) (Result, error) {
	return r.change(ctx, req, id, func(game *repo.Game) (*repo.Change, error) {
		if err := mustHost(&game.Game, req.Caller); err != nil {
			return nil, err
		}
		return r.decide(game, command)
	})
}

// AbandonAsOperator ends any game. The caller vouches that the operator asked.
func (r *Referee) AbandonAsOperator(ctx context.Context, req Request, id string) (Result, error) {
	return r.change(ctx, req, id, func(game *repo.Game) (*repo.Change, error) {
		return r.decide(game, domain.Abandon{Reason: domain.ByOperator})
	})
}

// Undo takes back the last entry of the caller's game.
func (r *Referee) Undo(ctx context.Context, req Request, id string) (Result, error) {
	return r.change(ctx, req, id, func(game *repo.Game) (*repo.Change, error) {
		if err := mustHost(&game.Game, req.Caller); err != nil {
			return nil, err
		}
		if err := game.CanUndo(); err != nil {
			return nil, err
		}
		log, err := r.store.Events(ctx, game, 0, game.UndoTo)
		if err != nil {
			return nil, err
		}
		earlier := domain.Apply(domain.Game{}, log...)
		gone, err := r.deletedAccounts(ctx, earlier.Members())
		if err != nil {
			return nil, err
		}
		for i, seat := range earlier.Seats {
			if gone[seat.AccountID] && !earlier.HasResigned(i) {
				return nil, domain.Refuse(domain.UndoNotAllowed, "That would bring back a player whose account has been deleted.")
			}
		}
		return r.decide(game, domain.Undo{Earlier: earlier})
	})
}
