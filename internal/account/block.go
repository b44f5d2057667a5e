package account

import (
	"context"

	"example.com/pig/internal/repo"
)

// BlockedPlayer is an account that another has blocked.
type BlockedPlayer = repo.BlockedPlayer

// Block keeps two accounts from inviting each other, joining each other's games or being matched. Games under way go on.
func (a *Accounts) Block(ctx context.Context, id, blockedID string) error {
	return a.store.AddBlock(ctx, id, blockedID)
}

// Unblock lifts a block, if there is one.
func (a *Accounts) Unblock(ctx context.Context, id, blockedID string) error {
	return a.store.RemoveBlock(ctx, id, blockedID)
}

// Blocked lists the accounts that one has blocked, the latest first.
func (a *Accounts) Blocked(ctx context.Context, id string) ([]BlockedPlayer, error) {
	return a.store.BlockedPlayers(ctx, id)
}
