package moderation

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
)

// gamesAtOnce is how many games of each kind a ban takes an account out of before it is answered.
const gamesAtOnce = 64

// ban stops an account, and takes it out of its newest games, which for most accounts is all of them.
// The rest follow in the background, as these do if that fails, on any instance and after a restart.
func (m *Moderation) ban(ctx context.Context, accountID, reason, message string) error {
	err := m.store.Moderation.Ban(ctx, accountID, reason, message)
	m.config.Accounts.EndRevoked(ctx, accountID)
	if err != nil {
		return err
	}
	defer m.bans.Nudge()
	for _, filter := range unfinishedGamesOf(accountID) {
		filter.Limit = gamesAtOnce
		page, err := m.store.Games.List(ctx, filter)
		if err == nil {
			err = m.withdrawIfBanned(ctx, accountID, page.Games)
		}
		if err != nil {
			m.config.Log.Warn("an account's games will be settled later", "player", accountID, "error", err)
			break
		}
	}
	return nil
}

// unfinishedGamesOf has the waiting games before those in play, so that one which starts meanwhile is not missed.
func unfinishedGamesOf(accountID string) []domain.GameFilter {
	return []domain.GameFilter{
		{AccountID: accountID, Invited: true},
		{AccountID: accountID, Status: domain.Waiting},
		{AccountID: accountID, Status: domain.Playing},
	}
}

func (m *Moderation) banJob() jobs.Job {
	return jobs.Job{
		What: "take a banned account out of its games", Every: 10 * time.Second, Workers: 2, WorkersPerKey: 1,
		Find: m.store.Moderation.BanCleanupPending,
		Do: func(ctx context.Context, task jobs.Task) error {
			accountID, since, err := m.store.Moderation.BanOf(ctx, task.Key)
			if err != nil {
				return err
			}
			withdraw := func(games []*repo.Game) error { return m.withdrawIfBanned(ctx, accountID, games) }
			for _, filter := range unfinishedGamesOf(accountID) {
				if err := m.store.Games.EachPage(ctx, filter, withdraw); err != nil {
					return err
				}
			}
			return m.store.Moderation.SaveBanCleanup(ctx, accountID, since)
		},
	}
}

// withdrawIfBanned looks at the ban after the games were listed, so
// it never touches one that was entered after the ban was lifted.
func (m *Moderation) withdrawIfBanned(ctx context.Context, accountID string, games []*repo.Game) error {
	accounts, err := m.store.Accounts.ByID(ctx, []string{accountID})
	if err != nil || !accounts[accountID].Banned {
		return err
	}
	return m.config.Referee.PlayEach(ctx, referee.OwnRequest(), games, domain.WithdrawBanned{AccountID: accountID})
}
