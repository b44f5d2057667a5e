package repo

import (
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// memberRow says that an account hosts or sits in a game.
type memberRow struct {
	Player   int64
	Game     int64
	Status   domain.Status
	OnlyBots bool
	PlayedAt int64
}

func (memberRow) TableName() string { return "members" }

// memberRowsOf gives none for a nil game.
func memberRowsOf(game *domain.Game) []memberRow {
	if game == nil {
		return nil
	}
	onlyBots := !slices.ContainsFunc(game.Seats, func(seat domain.Seat) bool { return seat.Kind != domain.BotSeat })
	return each(game.Members(), func(account string) memberRow {
		return memberRow{
			Player: keyOf(account), Game: keyOf(game.ID), Status: game.Status, OnlyBots: onlyBots, PlayedAt: game.Played().UnixMilli(),
		}
	})
}

// projectMembers keeps the list of each account's games.
func projectMembers(t *transaction) error {
	var added []memberRow
	for _, step := range t.steps {
		if step.onlyPlays() {
			continue
		}
		before, after := step.states()
		if before != nil {
			players := each(before.Members(), keyOf)
			if err := t.tx.Where("player IN ? AND game = ?", players, step.key).Delete(&memberRow{}).Error; err != nil {
				return err
			}
		}
		added = append(added, memberRowsOf(after)...)
	}
	return insert(t.tx, added)
}

// checkEntrants refuses a change that brings a deleted account into a game, or one past its quota.
// It locks the account, so that neither a second request nor the account's deletion can slip past it.
func checkEntrants(t *transaction) error {
	for _, step := range t.steps {
		if step.After == nil {
			continue
		}
		for _, account := range domain.Entrants(step.states()) {
			if _, err := lockPlayer(t.tx, account); err != nil {
				return err
			}
			if !step.checkQuotas {
				continue
			}
			unfinished, err := countUnfinished(t.tx, account)
			if err != nil {
				return err
			}
			if err := unfinished.CheckQuota(); err != nil {
				return err
			}
		}
	}
	return nil
}

func countUnfinished(tx *gorm.DB, account string) (unfinished domain.Unfinished, err error) {
	err = tx.Model(&memberRow{}).
		Select("COUNT(*) AS games, COUNT(*) FILTER (WHERE only_bots) AS bot_games").
		Where("player = ? AND status IN ?", keyOf(account), []domain.Status{domain.Waiting, domain.Playing}).
		Scan(&unfinished).Error
	return unfinished, err
}
