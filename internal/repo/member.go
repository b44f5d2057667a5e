package repo

import (
	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// memberRow says that an account hosts or sits in a game.
type memberRow struct {
	Player int64
	Game   int64
	Status domain.Status
	// OnlyBots is set on the row of the host, whose quota such a game counts against.
	OnlyBots bool
	PlayedAt int64
}

func (memberRow) TableName() string { return "members" }

// memberRowsOf gives none for a nil game.
func memberRowsOf(game *domain.Game) []memberRow {
	if game == nil {
		return nil
	}
	return each(game.Members(), func(account string) memberRow {
		return memberRow{
			Player: keyOf(account), Game: keyOf(game.ID), Status: game.Status, PlayedAt: game.Played().UnixMilli(),
			OnlyBots: account == game.HostID && game.BotsAlone(),
		}
	})
}

// projectMembers keeps the list of each account's games.
func projectMembers(t *transaction) error {
	var added []memberRow
	for _, step := range t.steps {
		before, after := step.states()
		if step.onlyPlays() && !domain.LeftToBots(before, after) {
			continue
		}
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

// countUnfinished counts an account's games that wait or are in play, among those that a query picks.
func countUnfinished(query *gorm.DB, account string) (int, error) {
	var games int64
	err := query.Model(&memberRow{}).
		Where("player = ? AND status IN ?", keyOf(account), []domain.Status{domain.Waiting, domain.Playing}).
		Count(&games).Error
	return int(games), err
}
