package repo

import (
	"log/slog"

	"gorm.io/gorm"
)

// convertDuties notes the host of each game that is owed a timeout or a bot's move.
func convertDuties(tx *gorm.DB, log *slog.Logger) error {
	type game struct {
		ID    int64
		State []byte
	}
	return convertInPages(tx.Table("games").Where("duty IS NOT NULL"), log, "games with a clock or a bot", func(games []game) error {
		for _, row := range games {
			snapshot, _ := decodeGame(row.State) // one that is damaged gets the host 0, and is reported when it comes due
			if err := tx.Table("games").Where("id = ?", row.ID).Update("duty_host", keyOf(snapshot.HostID)).Error; err != nil {
				return err
			}
		}
		return nil
	})
}
