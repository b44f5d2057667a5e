package account

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
)

// gamesAtOnce is how many of an account's games are changed at a time.
const gamesAtOnce = 64

// Delete ends an account's tokens and webhooks, forgets its name, and settles its newest games, which for most accounts is
// all of them. The rest are settled in the background, as these are if that fails, on any instance and after a restart.
func (a *Accounts) Delete(ctx context.Context, id string) error {
	err := a.store.Accounts.Delete(ctx, id)
	a.EndRevoked(ctx, id)
	if err != nil {
		return err
	}
	defer a.deletions.Nudge()
	if err := a.settlePage(context.WithoutCancel(ctx), repo.Deletion{ID: id}); err != nil {
		a.config.Log.Warn("an account's games will be settled later", "player", id, "error", err)
	}
	return nil
}

func (a *Accounts) deletionJob() jobs.Job {
	return jobs.Job{
		What: "settle a deleted account's games", Every: 10 * time.Second, Workers: 1, WorkersPerKey: 1,
		Find: a.store.Accounts.BeingDeleted,
		Do: func(ctx context.Context, task jobs.Task) error {
			deletion, err := a.store.Accounts.Deletion(ctx, task.Key)
			if err != nil {
				return err
			}
			return a.settlePage(ctx, deletion)
		},
	}
}

func (a *Accounts) settlePage(ctx context.Context, deletion repo.Deletion) error {
	filter := domain.GameFilter{AccountID: deletion.ID, AlsoInvited: true, Cursor: deletion.Cursor, Limit: gamesAtOnce}
	page, err := a.store.Games.List(ctx, filter)
	if err != nil {
		return err
	}
	err = referee.InParallel(ctx, append(repo.IDs(page.Games), page.Damaged...), func(gameID string) error {
		return a.config.Referee.Withdraw(ctx, deletion.ID, gameID)
	})
	if err != nil {
		return err
	}
	// Its leagues go last, since their keepers' feeds are to hear of each game that is deleted.
	if page.Next == "" {
		if err := a.store.Leagues.DeleteAllOf(ctx, deletion.ID); err != nil {
			return err
		}
	}
	deletion.Cursor = page.Next
	return a.store.Accounts.SaveDeletion(ctx, deletion)
}
