package repo

import (
	"log/slog"
	"math"
	"time"

	"github.com/fxamacker/cbor/v2"
	"gorm.io/gorm"
)

// oldRatingChange is what one game did to one account, from when all that was known of a result was in those rows.
type oldRatingChange struct {
	GameID, AccountID  string
	PlayerID, WinnerID int64
	Points             float64
	IsVoid             bool
	CreatedAt          time.Time
}

// convertRatings gives each game that has a rating history its transfers and its settlement.
// An account that has been deleted already leaves its transfers for as long as one that is deleted now.
func convertRatings(tx *gorm.DB, log *slog.Logger) error {
	const gamesInPage = 500
	log.Info("converting rating histories")
	if err := tx.Exec("CREATE INDEX rating_changes_by_game ON rating_changes (game_id)").Error; err != nil {
		return err
	}
	for after := ""; ; {
		var changes []oldRatingChange
		err := tx.Raw(`SELECT game_id, public_id AS account_id, player_id, winner_id, points, is_void, created_at
			FROM rating_changes JOIN players ON players.id = player_id WHERE NOT is_refund AND game_id IN (
			SELECT DISTINCT game_id FROM rating_changes WHERE game_id > ? AND NOT is_refund ORDER BY game_id LIMIT ?)
			ORDER BY game_id`, after, gamesInPage).Scan(&changes).Error
		if err != nil {
			return err
		}
		if len(changes) == 0 {
			break
		}
		if err := convertRatedGames(tx, changes); err != nil {
			return err
		}
		after = changes[len(changes)-1].GameID
	}
	err := tx.Exec(`INSERT INTO former_players (id, deleted_at) SELECT id, ? FROM players
		WHERE state <> 'active' AND id IN (SELECT winner_id FROM transfers)`, tx.NowFunc().UnixMilli()).Error
	if err != nil {
		return err
	}
	return tx.Exec("DROP INDEX rating_changes_by_game; ALTER TABLE rating_changes DROP COLUMN is_void").Error
}

func convertRatedGames(tx *gorm.DB, changes []oldRatingChange) error {
	type settlement struct {
		Changes map[string]int64 `cbor:"1,keyasint"`
		Counted bool             `cbor:"2,keyasint"`
		Voided  bool             `cbor:"3,keyasint"`
	}
	var transfers []map[string]any
	settlements := map[string]*settlement{}
	for _, change := range changes {
		if settlements[change.GameID] == nil {
			settlements[change.GameID] = &settlement{Changes: map[string]int64{}, Counted: true}
		}
		game, units := settlements[change.GameID], int64(math.Round(change.Points*720720))
		game.Changes[change.AccountID] = units
		game.Voided = game.Voided || change.IsVoid
		if change.PlayerID != change.WinnerID {
			transfers = append(transfers, map[string]any{
				"game": keyOf(change.GameID), "game_id": change.GameID, "made_at": change.CreatedAt.UnixMilli(),
				"loser_id": change.PlayerID, "winner_id": change.WinnerID, "points": -units, "is_void": change.IsVoid,
				"loser_was_provisional": false, "winner_was_provisional": false,
			})
		}
	}
	for gameID, game := range settlements {
		data, err := cbor.Marshal(game)
		if err != nil {
			return err
		}
		if err := tx.Exec("UPDATE games SET settlement = ? WHERE id = ?", data, keyOf(gameID)).Error; err != nil {
			return err
		}
	}
	return insert(tx.Table("transfers"), transfers)
}
