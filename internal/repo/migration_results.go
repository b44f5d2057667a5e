package repo

import (
	"log/slog"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// convertResults marks the results of the games that had server dice.
func convertResults(tx *gorm.DB, log *slog.Logger) error {
	type game struct {
		ID    int64
		State []byte
	}
	return convertInPages(tx.Table("games").Where("status = 'finished'"), log, "finished games' results", func(games []game) error {
		var keys []int64
		for _, row := range games {
			snapshot, _ := decodeGame(row.State) // one that is damaged cannot show that its dice were the server's
			if snapshot.Rules.Dice == domain.ServerDice {
				keys = append(keys, row.ID)
			}
		}
		return tx.Table("results").Where("game IN ?", keys).Update("dice", "server").Error
	})
}
