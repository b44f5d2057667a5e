package repo

import (
	"encoding/binary"
	"log/slog"

	"gorm.io/gorm"
)

// convertHistory keeps the number by which feeds' cursors knew of the last restore, so that they stay valid.
func convertHistory(tx *gorm.DB, _ *slog.Logger) error {
	var values [][]byte
	if err := tx.Table("facts").Where("name = 'epoch'").Pluck("value", &values).Error; err != nil || len(values) == 0 {
		return err
	}
	epoch := int64(binary.BigEndian.Uint32(values[0]))
	if err := tx.Exec("UPDATE history SET epoch = ?, reseeded_epoch = ?", epoch, epoch).Error; err != nil {
		return err
	}
	if err := tx.Exec("UPDATE games SET seed_epoch = ? WHERE status IN ('waiting', 'playing')", epoch).Error; err != nil {
		return err
	}
	return tx.Exec("DELETE FROM facts WHERE name = 'epoch'").Error
}
