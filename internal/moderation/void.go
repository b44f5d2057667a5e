package moderation

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// VoidGame gives the losers of a rated game their points back, and marks it. Voiding twice is voiding once.
func (m *Moderation) VoidGame(ctx context.Context, gameID, reason string, key *domain.IdempotencyKey) error {
	if _, err := domain.CleanNote("/reason", reason); err != nil { // the audit log keeps it
		return err
	}
	void := func() (domain.Voided, error) {
		game, err := m.store.Games.Get(ctx, gameID)
		if err != nil {
			return domain.Voided{}, err
		}
		if err := game.CheckVoid(); err != nil {
			return domain.Voided{}, err
		}
		return m.store.Moderation.Void(ctx, repo.Voiding{GameID: gameID, Key: key, FeedChanged: m.config.Live.WakeAccount})
	}
	_, err := repo.Once(ctx, m.store.Moderation, key, void, func(repo.Outcome) (domain.Voided, error) { return domain.Voided{}, nil })
	return err
}

func (m *Moderation) voidAccount(ctx context.Context, id string, measures Measures) (domain.Voided, error) {
	if !measures.VoidRatings && !measures.TakeBackGains {
		return domain.Voided{}, nil
	}
	voiding := repo.Voiding{FeedChanged: m.config.Live.WakeAccount}
	if measures.VoidRatings {
		voiding.WinnerID = id
	}
	if measures.TakeBackGains {
		voiding.LoserID = id
	}
	return m.store.Moderation.Void(ctx, voiding)
}
