package repo

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// remains are the rows that belong to a deleted game or webhook. There may be
// millions, so the deletion removes one chunk of each table, and the sweep the rest.
type remains struct {
	tables []table
	// condition picks the rows by the key of what was deleted.
	condition string
	// list is the table of the keys that still have remains.
	list string
}

func remainsOfGames() remains {
	return remains{tables: []table{movesTable, checkpointsTable, deliveriesTable}, condition: "game = ?", list: "deleted_games"}
}

func remainsOfWebhooks() remains {
	return remains{tables: []table{queuesTable, deliveriesTable}, condition: "webhook = ?", list: "deleted_webhooks"}
}

type (
	deletedGame struct {
		ID int64 `gorm:"autoIncrement:false"`
	}
	deletedWebhook deletedGame
)

func (r remains) deleteChunk(tx *gorm.DB, key int64) (more bool, err error) {
	for _, table := range r.tables {
		moreHere, err := table.deleteChunk(tx, r.condition, key)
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
	return r.leave(tx, key)
}

// leave lists a key for the sweep.
func (r remains) leave(tx *gorm.DB, key int64) error {
	return tx.Table(r.list).Clauses(clause.OnConflict{DoNothing: true}).Create(map[string]any{"id": key}).Error
}

// projectRemains removes the logs and the deliveries of deleted games.
func projectRemains(t *transaction) error {
	for _, step := range t.steps {
		if step.After != nil {
			continue
		}
		if err := remainsOfGames().remove(t.tx, step.key); err != nil {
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
