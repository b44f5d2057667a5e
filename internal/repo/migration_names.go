package repo

import (
	"log/slog"
	"slices"
	"strings"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// convertNameKeys gives every result the key of its name.
func convertNameKeys(tx *gorm.DB, log *slog.Logger) error {
	const namesAtOnce = 2000
	type game struct{ ID int64 }
	finished := tx.Table("games").Select("id").Where("status = 'finished'")
	return convertInPages(finished, log, "finished games' names", func(games []game) error {
		first, last := games[0].ID, games[len(games)-1].ID
		var names []string
		if err := tx.Table("results").Where("game BETWEEN ? AND ?", first, last).Distinct().Pluck("name", &names).Error; err != nil {
			return err
		}
		for some := range slices.Chunk(names, namesAtOnce) {
			var values []any
			for _, name := range some {
				values = append(values, name, domain.NameKey(name))
			}
			pairs := strings.TrimSuffix(strings.Repeat("(?, ?),", len(some)), ",")
			err := tx.Exec("UPDATE results SET name_key = pairs.column2 FROM (VALUES "+pairs+") AS pairs "+
				"WHERE name = pairs.column1 AND game BETWEEN ? AND ?", append(values, first, last)...).Error
			if err != nil {
				return err
			}
		}
		return nil
	})
}
