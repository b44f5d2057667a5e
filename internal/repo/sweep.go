package repo

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// sweepChunk is the most rows that one statement deletes, so that moves get in between.
const sweepChunk = 500

// table says when a table's rows go. Each noun lists its own.
type table struct {
	// name is the table's, and key lists the columns of its primary key.
	name, key string
	// goesWith has a link for each column whose rows go when what it names is deleted.
	goesWith []link
	// expired, if set, gives the condition for the rows that are too old.
	expired func(now time.Time) clause.Expr
}

// link is a column that holds the key of an owner.
type link struct {
	owner  owner
	column string
}

// owner is a kind of thing that other rows belong to. There may be millions of them, so its deletion removes one chunk
// of each table, and the sweep the rest. The value is the table that lists those which still have rows to be removed.
type owner string

const (
	aGame     owner = "deleted_games"
	aLeague   owner = "deleted_leagues"
	aWebhook  owner = "deleted_webhooks"
	anAccount owner = "deleted_players"
	// aFormerAccount is a deleted account too, but its rows are left for the [domain.RemedyPeriod].
	aFormerAccount owner = "former_players"
)

// deleteChunk deletes up to sweepChunk rows that meet a condition, and reports whether there may be more.
func (t table) deleteChunk(tx *gorm.DB, condition clause.Expr) (more bool, err error) {
	statement := fmt.Sprintf("DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE ? LIMIT %[3]d)", t.name, t.key, sweepChunk)
	result := tx.Exec(statement, condition)
	return result.RowsAffected == sweepChunk, result.Error
}

// cleanUp deletes a chunk of each table's rows of one owner, and reports whether there may be more.
func (s *core) cleanUp(tx *gorm.DB, of owner, key int64) (more bool, err error) {
	for _, table := range s.tables {
		for _, link := range table.goesWith {
			if link.owner != of {
				continue
			}
			moreHere, err := table.deleteChunk(tx, gorm.Expr(link.column+" = ?", key))
			if err != nil {
				return false, err
			}
			more = more || moreHere
		}
	}
	return more, nil
}

// scheduleCleanup leaves the rows of an owner that has been deleted to the sweep.
func scheduleCleanup(tx *gorm.DB, of owner, key int64) error {
	return tx.Table(string(of)).Clauses(clause.OnConflict{DoNothing: true}).Create(map[string]any{"id": key}).Error
}

// cleanUpGames removes the logs, the deliveries and the keepers of deleted games. The first chunk is nearly always all.
func cleanUpGames(t *transaction) error {
	for _, step := range t.steps {
		if step.After != nil {
			continue
		}
		more, err := t.store.cleanUp(t.tx, aGame, step.key)
		if err == nil && more {
			err = scheduleCleanup(t.tx, aGame, step.key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Sweep deletes the rows that have expired, and what is left of deleted owners. It works in small transactions.
func (s *Store) Sweep(ctx context.Context) error {
	for _, table := range s.tables {
		if table.expired == nil {
			continue
		}
		err := s.inChunks(ctx, func(tx *gorm.DB) (bool, error) { return table.deleteChunk(tx, table.expired(s.now())) })
		if err != nil {
			return err
		}
	}
	for _, of := range []owner{aGame, aLeague, aWebhook, anAccount, aFormerAccount} {
		if err := s.inChunks(ctx, func(tx *gorm.DB) (bool, error) { return s.sweepOwner(tx, of) }); err != nil {
			return err
		}
	}
	return s.sweepReceipts(ctx)
}

func (s *core) sweepOwner(tx *gorm.DB, of owner) (more bool, err error) {
	var keys []int64
	due := tx.Table(string(of))
	if of == aFormerAccount {
		due = due.Where("deleted_at <= ?", remediesSince(s.now()))
	}
	if err := due.Limit(1).Pluck("id", &keys).Error; err != nil || len(keys) == 0 {
		return false, err
	}
	more, err = s.cleanUp(tx, of, keys[0])
	if err != nil || more {
		return true, err
	}
	return true, tx.Exec("DELETE FROM "+string(of)+" WHERE id = ?", keys[0]).Error
}

// inChunks runs one transaction after another, for as long as each says that there is more to do.
func (s *core) inChunks(ctx context.Context, chunk func(tx *gorm.DB) (more bool, err error)) error {
	for more := true; more; {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.db.Write(ctx, func(tx *gorm.DB) (err error) {
			more, err = chunk(tx)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
