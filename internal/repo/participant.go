package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// invited stands in a participantRow for the status of a game that the account has only been invited to.
const invited domain.Status = "invited"

// participantRow says that an account hosts a game, sits in it or is invited to it.
type participantRow struct {
	Player int64
	Game   int64
	Status domain.Status
	// OnlyBots is set on the row of the host, whose quota such a game counts against.
	OnlyBots bool
	PlayedAt int64
	IsDay    bool
}

func (participantRow) TableName() string { return "participants" }

// participantRowsOf gives none for a nil game.
func participantRowsOf(game *domain.Game) []participantRow {
	if game == nil {
		return nil
	}
	row := participantRow{Game: keyOf(game.ID), PlayedAt: game.Played().UnixMilli(), IsDay: game.IsDay}
	var rows []participantRow
	for _, account := range domain.Audience(nil, game) {
		row.Player, row.Status = keyOf(account), game.Status
		row.OnlyBots = account == game.HostID && game.BotsAlone()
		if !game.HasParticipant(account) {
			row.Status = invited
		}
		rows = append(rows, row)
	}
	return rows
}

// projectParticipants keeps the list of each account's games.
func projectParticipants(t *transaction) error {
	var added []participantRow
	for _, step := range t.steps {
		before, after := step.States()
		if step.onlyPlays() && !domain.LeftToBots(before, after) {
			continue
		}
		if before != nil {
			players := each(domain.Audience(before, nil), keyOf)
			if err := t.tx.Where("player IN ? AND game = ?", players, step.key).Delete(&participantRow{}).Error; err != nil {
				return err
			}
		}
		added = append(added, participantRowsOf(after)...)
	}
	return insert(t.tx, added)
}

// countUnfinished counts an account's games that wait or are in play, among those that a query picks.
func countUnfinished(query *gorm.DB, account string) (int, error) {
	var games int64
	err := query.Model(&participantRow{}).
		Where("player = ? AND status IN ?", keyOf(account), []domain.Status{domain.Waiting, domain.Playing}).
		Count(&games).Error
	return int(games), err
}

// countInvitations counts the invitations that an account has from the games that another is in.
func countInvitations(tx *gorm.DB, account, host string) (int, error) {
	var invitations int64
	err := tx.Model(&participantRow{}).Where("player = ? AND status = ?", keyOf(account), invited).
		Where(sharedWith, keyOf(host)).Count(&invitations).Error
	return int(invitations), err
}

// sharedWith picks the rows of participants whose game another account hosts or sits in.
const sharedWith = `EXISTS (SELECT 1 FROM participants AS other
	WHERE other.player = ? AND other.game = participants.game AND other.status <> 'invited')`

// CountBotGames counts the games of bots alone that an account hosts.
func (s Games) CountBotGames(ctx context.Context, hostID string) (int, error) {
	return read(ctx, s.core, func(db *gorm.DB) (int, error) { return countUnfinished(db.Where("only_bots"), hostID) })
}

// CountUnfinished counts an account's games that wait or are in play.
func (s Games) CountUnfinished(ctx context.Context, accountID string) (int, error) {
	return read(ctx, s.core, func(db *gorm.DB) (int, error) { return countUnfinished(db, accountID) })
}

// Strangers picks the invited accounts that have not played a host in the latest games of either. An opponent
// never becomes a stranger by another's request, so this need not be read in the launch's transaction.
func (s Games) Strangers(ctx context.Context, hostID string, invited []string) (strangers []string, err error) {
	const latestGames = 1000
	const amongLatest = `EXISTS (SELECT 1 FROM (SELECT game FROM participants WHERE player = ? ORDER BY game DESC LIMIT ?) AS latest
		CROSS JOIN participants AS other WHERE other.player = ? AND other.game = latest.game
		AND other.status || '' IN ('playing', 'finished'))`
	for _, account := range invited {
		var havePlayed bool
		err := s.db.Read(ctx, func(db *gorm.DB) error {
			host, guest := keyOf(hostID), keyOf(account)
			return db.Raw("SELECT "+amongLatest+" OR "+amongLatest, host, latestGames, guest, guest, latestGames, host).
				Scan(&havePlayed).Error
		})
		if err != nil {
			return nil, err
		}
		if !havePlayed {
			strangers = append(strangers, account)
		}
	}
	return strangers, nil
}
