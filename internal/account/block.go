package account

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
)

// Block keeps two accounts from inviting each other, joining each other's games or being matched.
// It declines the other's invitations, and games under way go on.
func (a *Accounts) Block(ctx context.Context, id, blockedID string) error {
	if err := a.store.Accounts.AddBlock(ctx, id, blockedID); err != nil {
		return err
	}
	invitations, err := a.store.Games.List(ctx, domain.GameFilter{AccountID: id, Invited: true, InvitedBy: blockedID, Limit: gamesAtOnce})
	if err != nil {
		return err
	}
	decline := domain.Decline{AccountID: id}
	return a.config.Referee.PlayEach(ctx, referee.OwnRequest(), invitations.Games, decline, domain.GameOver, domain.GameHasStarted)
}

// Unblock lifts a block, if there is one.
func (a *Accounts) Unblock(ctx context.Context, id, blockedID string) error {
	return a.store.Accounts.RemoveBlock(ctx, id, blockedID)
}

// Blocked lists the accounts that one has blocked, the latest first.
func (a *Accounts) Blocked(ctx context.Context, id string) ([]domain.BlockedPlayer, error) {
	return a.store.Accounts.BlockedPlayers(ctx, id)
}
