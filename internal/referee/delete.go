package referee

import (
	"context"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Delete removes a game of the caller's that no other account sits in.
func (r *Referee) Delete(ctx context.Context, req Request, id string) error {
	return r.withGame(ctx, id, func(game *repo.Game) error {
		if err := req.firstRefusal(game, mustHost(&game.Game, req.Caller)); err != nil {
			return err
		}
		if deleted, err := r.deleteIfAlone(ctx, game, req.Caller); deleted || err != nil {
			return err
		}
		return domain.Refuse(domain.GameShared, "Another player sits in this game, so it is their history too. You can abandon it instead.")
	})
}

// deleteIfAlone deletes a game unless an account other than this one, and still in use, belongs to it.
func (r *Referee) deleteIfAlone(ctx context.Context, game *repo.Game, account string) (bool, error) {
	members := game.Members()
	gone, err := r.deletedAccounts(ctx, members)
	if err != nil || slices.ContainsFunc(members, func(member string) bool { return member != account && !gone[member] }) {
		return false, err
	}
	if err := r.store.DeleteGame(ctx, game); err != nil {
		return false, err
	}
	r.watchers.wake(game.ID)
	return true, nil
}

func (r *Referee) deletedAccounts(ctx context.Context, accounts []string) (map[string]bool, error) {
	gone := map[string]bool{}
	for _, id := range accounts {
		player, err := r.store.Player(ctx, id)
		if err != nil {
			return nil, err
		}
		gone[id] = player == nil || player.Deleted
	}
	return gone, nil
}

// Withdraw settles the games of an account that has been deleted. If it is cut
// short, [Referee.Run] finishes the job, on any instance and after a restart.
func (r *Referee) Withdraw(ctx context.Context, account string) error {
	err := r.store.EachGame(ctx, repo.Filter{AccountID: account}, func(games []*repo.Game) error {
		return r.forEach(games, func(id string) error {
			return r.withGame(ctx, id, func(game *repo.Game) error { return r.withdrawFrom(ctx, game, account) })
		})
	})
	if err != nil {
		return err
	}
	return r.store.PlayerLeft(ctx, account)
}

func (r *Referee) withdrawFrom(ctx context.Context, game *repo.Game, account string) error {
	if deleted, err := r.deleteIfAlone(ctx, game, account); deleted || err != nil {
		return err
	}
	// One change, so that the game cannot be played between two resignations.
	step := repo.Step{Before: game, After: game}
	for command := wayOut(&game.Game, account); command != nil; command = wayOut(&step.After.Game, account) {
		change, err := r.decide(step.After, command)
		if err != nil {
			return err
		}
		step.After, step.Events = change.Steps[0].After, append(step.Events, change.Steps[0].Events...)
	}
	if len(step.Events) == 0 {
		return nil
	}
	_, err := r.commit(ctx, Request{}, game, &repo.Change{Steps: []repo.Step{step}})
	return err
}

// wayOut gives the next command that takes a deleted account out of a game, or nil.
func wayOut(game *domain.Game, account string) domain.Command {
	seats := slices.DeleteFunc(game.SeatsOf(account), game.HasResigned)
	switch {
	case game.Status == domain.Waiting && game.HostID == account:
		return domain.Abandon{Reason: domain.AccountDeleted}
	case game.Status.Over() || len(seats) == 0:
		return nil
	case game.Status == domain.Waiting:
		return domain.Leave{Seat: seats[0]}
	default:
		return domain.Resign{Seat: seats[0], Reason: domain.AccountDeleted}
	}
}
