package repo

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// remains are the rows that belong to a deleted game, league, webhook or account. There may be
// millions, so the deletion removes one chunk of each table, and the sweep the rest.
type remains struct {
	parts []part
	// list is the table of the keys that still have remains.
	list string
}

// part is the rows of one table, which a condition picks by the key of what was deleted.
type part struct {
	table     table
	condition string
}

func remainsOfGames() remains {
	return remains{list: "deleted_games", parts: []part{
		{movesTable, "game = ?"}, {checkpointsTable, "game = ?"}, {deliveriesTable, "game = ?"},
	}}
}

func remainsOfWebhooks() remains {
	return remains{list: "deleted_webhooks", parts: []part{{queuesTable, "webhook = ?"}, {deliveriesTable, "webhook = ?"}}}
}

func remainsOfLeagues() remains {
	return remains{list: "deleted_leagues", parts: []part{{leagueGamesTable, "league = ?"}, {leagueSeatsTable, "league = ?"}}}
}

func remainsOfPlayers() remains {
	return remains{list: "deleted_players", parts: []part{
		{blocksTable, "player_id = ?"},
		{blocksTable, "blocked_id = ?"},
		{keepersTable, "player_id = ?"},
		{seeksTable, "player_id = ?"},
		{feedHeadsTable, "id = ?"}, // before the items, as a move locks them, or the two would deadlock
		{feedItemsTable, "player = ?"},
		{linksTable, "player_id = ?"},
		{recoveryCodesTable, "player_id = ?"},
		{identitiesTable, "player_id = ?"},
		{searchTermsTable, "player_id = ?"},
		{reportsTable, "reporter_id = ?"},
		{reportsTable, "player_id = ?"},
		{ratingChangesTable, "player_id = ?"},
	}}
}

type (
	deletedGame struct {
		ID int64 `gorm:"autoIncrement:false"`
	}
	deletedLeague  deletedGame
	deletedWebhook deletedGame
	deletedPlayer  deletedGame
)

func (r remains) deleteChunk(tx *gorm.DB, key int64) (more bool, err error) {
	for _, part := range r.parts {
		moreHere, err := part.table.deleteChunk(tx, part.condition, key)
		if err != nil {
			return false, err
		}
		more = more || moreHere
	}
	return more, nil
}

// remove deletes a first chunk, which is nearly always all, and lists the key if it was not.
func (r remains) remove(tx *gorm.DB, key int64) error {
	more, err := r.deleteChunk(tx, key)
	if err != nil || !more {
		return err
	}
	return r.scheduleCleanup(tx, key)
}

// scheduleCleanup lists a key for the sweep.
func (r remains) scheduleCleanup(tx *gorm.DB, key int64) error {
	return tx.Table(r.list).Clauses(clause.OnConflict{DoNothing: true}).Create(map[string]any{"id": key}).Error
}

// projectRemains removes the logs, the deliveries and the keepers of deleted games.
func projectRemains(t *transaction) error {
	for _, step := range t.steps {
		if step.After != nil {
			continue
		}
		if err := remainsOfGames().remove(t.tx, step.key); err != nil {
			return err
		}
		if err := deleteKeepers(t.tx, step.key); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) sweepRemains(ctx context.Context, r remains) error {
	return s.inChunks(ctx, func(tx *gorm.DB) (bool, error) {
		var keys []int64
		if err := tx.Table(r.list).Limit(1).Pluck("id", &keys).Error; err != nil || len(keys) == 0 {
			return false, err
		}
		more, err := r.deleteChunk(tx, keys[0])
		if err != nil || more {
			return true, err
		}
		return true, tx.Exec("DELETE FROM "+r.list+" WHERE id = ?", keys[0]).Error
	})
}
