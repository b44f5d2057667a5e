package repo

import (
	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// invited stands in a memberRow for the status of a game that the account has only been invited to.
const invited domain.Status = "invited"

// memberRow says that an account hosts a game, sits in it or is invited to it.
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
	row := memberRow{Game: keyOf(game.ID), PlayedAt: game.Played().UnixMilli()}
	var rows []memberRow
	for _, account := range domain.Audience(nil, game) {
		row.Player, row.Status = keyOf(account), game.Status
		row.OnlyBots = account == game.HostID && game.BotsAlone()
		if !game.HasMember(account) {
			row.Status = invited
		}
		rows = append(rows, row)
	}
	return rows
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
			players := each(domain.Audience(before, nil), keyOf)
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

// countInvitations counts the invitations that an account has from the games that another is in.
func countInvitations(tx *gorm.DB, account, host string) (int, error) {
	var invitations int64
	err := tx.Model(&memberRow{}).Where("player = ? AND status = ?", keyOf(account), invited).
		Where(sharedWith, keyOf(host)).Count(&invitations).Error
	return int(invitations), err
}

// sharedWith picks the rows of members whose game another account hosts or sits in.
const sharedWith = "EXISTS (SELECT 1 FROM members AS other WHERE other.player = ? AND other.game = members.game AND other.status <> 'invited')"
