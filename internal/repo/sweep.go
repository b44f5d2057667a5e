package repo

import (
	"context"
	"fmt"

	"gorm.io/gorm"
)

// sweepChunk is the most rows that one statement deletes, so that moves get in between.
const sweepChunk = 500

// table names a table and the columns of its primary key.
type table struct{ name, key string }

var (
	receiptsTable    = table{"receipts", "token, player"}
	rivalriesTable   = table{"rivalries", "day, low, high"}
	movesTable       = table{"moves", "game, version"}
	checkpointsTable = table{"checkpoints", "game, version"}
	deliveriesTable  = table{"deliveries", "game, webhook, version"}
	queuesTable      = table{"queues", "webhook, game"}
)

// deleteChunk deletes up to sweepChunk rows that meet a condition, and reports whether there may be more.
func (t table) deleteChunk(tx *gorm.DB, condition string, value int64) (more bool, err error) {
	statement := fmt.Sprintf("DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT %[4]d)",
		t.name, t.key, condition, sweepChunk)
	result := tx.Exec(statement, value)
	return result.RowsAffected == sweepChunk, result.Error
}

// Sweep deletes expired idempotency keys, old deliveries and past days' rivalries,
// and what is left of deleted games and webhooks. It works in small transactions.
func (s *Store) Sweep(ctx context.Context) error {
	now := s.now()
	for _, old := range []struct {
		table     table
		condition string
		before    int64
	}{
		{receiptsTable, "stored_at < ?", millis(now.Add(-KeyLifetime))},
		{deliveriesTable, "stored_at < ?", millis(now.Add(-DeliveryLifetime))},
		{rivalriesTable, "day < ?", dayOf(now) - 1},
	} {
		err := s.inChunks(ctx, func(tx *gorm.DB) (bool, error) { return old.table.deleteChunk(tx, old.condition, old.before) })
		if err != nil {
			return err
		}
	}
	if err := s.sweepRemains(ctx, remainsOfGames()); err != nil {
		return err
	}
	return s.sweepRemains(ctx, remainsOfWebhooks())
}

// inChunks runs one transaction after another, for as long as each says that there is more to do.
func (s *Store) inChunks(ctx context.Context, chunk func(tx *gorm.DB) (more bool, err error)) error {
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
