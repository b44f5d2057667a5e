package repo

import (
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

type memberRow struct {
	Player   int64
	Game     int64
	Status   domain.Status
	OnlyBots bool
	PlayedAt int64
}

func (memberRow) TableName() string { return "members" }

func memberRows(game *domain.Game) []memberRow {
	onlyBots := !slices.ContainsFunc(game.Seats, func(seat domain.Seat) bool { return seat.Kind != domain.BotSeat })
	return each(game.Members(), func(account string) memberRow {
		return memberRow{
			Player: keyOf(account), Game: keyOf(game.ID), Status: game.Status, OnlyBots: onlyBots, PlayedAt: game.Played().UnixMilli(),
		}
	})
}

func deleteMembers(tx *gorm.DB, game *domain.Game) error {
	return tx.Where("player IN ? AND game = ?", each(game.Members(), keyOf), keyOf(game.ID)).Delete(&memberRow{}).Error
}

// Entrant is an account that comes to host or sit in a game.
type Entrant struct {
	AccountID string
	// Quota is nil where there is none.
	Quota *Quota
}

// Quota bounds an account's unfinished games, and those among them of bots alone.
type Quota struct{ Games, BotGames int }

// admit runs after the entrant's rows are written. It locks the account, so
// that neither a second request nor the account's deletion can slip past it.
func (e *Entrant) admit(tx *gorm.DB) error {
	if e == nil {
		return nil
	}
	if _, err := lockPlayer(tx, e.AccountID); err != nil || e.Quota == nil {
		return err
	}
	var has Quota
	err := tx.Model(&memberRow{}).Select("COUNT(*) AS games, COUNT(*) FILTER (WHERE only_bots) AS bot_games").
		Where("player = ? AND status IN ?", keyOf(e.AccountID), []domain.Status{domain.Waiting, domain.Playing}).Scan(&has).Error
	switch {
	case err != nil:
		return err
	case has.Games > e.Quota.Games:
		return domain.Refuse(domain.QuotaReached, "You have %d unfinished games, which is the limit. Finish, abandon or delete one first.", e.Quota.Games)
	case has.BotGames > e.Quota.BotGames:
		return domain.Refuse(domain.QuotaReached, "You have %d games of bots alone under way, which is the limit. Wait for one to end.", e.Quota.BotGames)
	}
	return nil
}

// forUpdate locks the rows that a query finds. SQLite, with its one writer, ignores it.
func forUpdate() clause.Locking { return clause.Locking{Strength: clause.LockingStrengthUpdate} }
