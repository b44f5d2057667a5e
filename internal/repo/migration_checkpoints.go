package repo

import (
	"log/slog"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// convertCheckpoints replays the games that are long enough to have checkpoints.
func convertCheckpoints(tx *gorm.DB, log *slog.Logger) error {
	type game struct {
		ID    int64
		State []byte
	}
	long := tx.Table("games").Where("version >= ?", checkpointEvery)
	return convertInPages(long, log, "long games", func(games []game) error {
		for _, row := range games {
			var moves []struct {
				Version int
				Events  []byte
			}
			if err := tx.Table("moves").Where("game = ?", row.ID).Order("version").Find(&moves).Error; err != nil {
				return err
			}
			snapshot, damage := decodeGame(row.State)
			var events []domain.Event
			for i := 0; i < len(moves) && damage == nil; i++ {
				var move []domain.Event
				move, damage = decodeMoves(moves[i].Events, snapshot.ID, moves[i].Version)
				events = append(events, move...)
			}
			if damage != nil || len(events) != snapshot.Version {
				log.Error("could not read a game, so run verify", "game", row.ID, "error", damage)
				continue
			}
			rows, err := checkpointsOf(row.ID, domain.Game{}, events)
			if err != nil {
				return err
			}
			if err := insert(tx, rows); err != nil {
				return err
			}
		}
		return nil
	})
}
