package repo

import (
	"context"
	"fmt"

	"gorm.io/gorm"
)

// Sweep deletes expired idempotency keys, old deliveries and past days'
// rivalries. It works in small transactions, so that moves get in between.
func (s *Store) Sweep(ctx context.Context) error {
	const chunk = 500
	now := s.now()
	for _, old := range []struct {
		table, key, column string
		before             int64
	}{
		{"receipts", "token, player", "stored_at", millis(now.Add(-KeyLifetime))},
		{"deliveries", "game, webhook, version", "stored_at", millis(now.Add(-DeliveryLifetime))},
		{"rivalries", "day, low, high", "day", dayOf(now) - 1},
	} {
		statement := fmt.Sprintf("DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s < ? LIMIT %[4]d)",
			old.table, old.key, old.column, chunk)
		for deleted := int64(chunk); deleted == chunk && ctx.Err() == nil; {
			if err := s.db.Write(ctx, func(tx *gorm.DB) error {
				result := tx.Exec(statement, old.before)
				deleted = result.RowsAffected
				return result.Error
			}); err != nil {
				return err
			}
		}
	}
	return nil
}
