package referee

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// WithdrawBanned takes an account that has just been banned out of its newest games, which for most accounts is all of them.
// The rest follow in the background, as these do if it fails, on any instance and after a restart.
func (r *Referee) WithdrawBanned(ctx context.Context, accountID string) error {
	defer r.banned.Nudge()
	for _, filter := range unfinishedGamesOf(accountID) {
		filter.Limit = leaverPage
		page, err := r.store.Games(ctx, filter)
		if err != nil {
			return err
		}
		if err := r.withdrawIfBanned(ctx, accountID, page.Games); err != nil {
			return err
		}
	}
	return nil
}

// unfinishedGamesOf has the waiting games before those in play, so that one which starts meanwhile is not missed.
func unfinishedGamesOf(accountID string) []Filter {
	return []Filter{
		{AccountID: accountID, Invited: true},
		{AccountID: accountID, Status: domain.Waiting},
		{AccountID: accountID, Status: domain.Playing},
	}
}

func (r *Referee) banJob() jobs.Job {
	return jobs.Job{
		What: "take a banned account out of its games", Every: 10 * time.Second, Workers: 2, WorkersPerKey: 1,
		Find: func(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
			return r.store.Withdrawing(ctx, search.Limit)
		},
		Do: func(ctx context.Context, task jobs.Task) error {
			accountID, since, err := r.store.BanOf(ctx, task.Key)
			if err != nil {
				return err
			}
			for _, filter := range unfinishedGamesOf(accountID) {
				err := r.store.EachGame(ctx, filter, func(games []*repo.Game) error { return r.withdrawIfBanned(ctx, accountID, games) })
				if err != nil {
					return err
				}
			}
			return r.store.SaveWithdrawn(ctx, accountID, since)
		},
	}
}

// withdrawIfBanned looks at the ban after the games were listed, so it never touches one that was entered after the ban was lifted.
func (r *Referee) withdrawIfBanned(ctx context.Context, accountID string, games []*repo.Game) error {
	accounts, err := r.store.Accounts(ctx, []string{accountID})
	if err != nil || !accounts[accountID].Banned {
		return err
	}
	return sideBySide(ctx, idsOf(games), func(gameID string) error {
		_, err := r.Play(ctx, ownRequest(), gameID, domain.WithdrawBanned{AccountID: accountID})
		return err
	})
}
