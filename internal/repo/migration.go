package repo

import (
	"embed"
	"log/slog"
	"strings"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/database"
)

// migrationFiles are applied in the order of their names. One that has been released is never edited.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func loadMigrations() ([]database.Migration, error) {
	// What a migration does in Go, after its SQL. Such code names its tables and
	// columns itself: the models describe the latest schema, not the one that it meets.
	converters := map[string]func(*gorm.DB, *slog.Logger) error{
		"002_tokens":      convertTokens,
		"003_duties":      convertDuties,
		"004_checkpoints": convertCheckpoints,
		"007_accounts":    convertResults,
		"006_feeds":       convertFeeds,
		"010_moderation":  convertPlayers,
		"012_receipts":    convertReceipts,
		"013_history":     convertHistory,
		"017_strangers":   convertRatings,
		"020_pads":        convertForPads,
	}
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return nil, err
	}
	var migrations []database.Migration
	for _, file := range files {
		script, err := migrationFiles.ReadFile("migrations/" + file.Name())
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(file.Name(), ".sql")
		migrations = append(migrations, database.Migration{Name: name, SQL: string(script), Convert: converters[name]})
	}
	return migrations, nil
}

// convertInPages reads the rows that a query finds, in the order of their id, and logs its progress. Row must have the field ID.
func convertInPages[Row any](query *gorm.DB, log *slog.Logger, what string, convert func(page []Row) error) error {
	const rowsInPage, pagesInLogLine = 1000, 10
	var total int64
	if err := query.Session(&gorm.Session{}).Count(&total).Error; err != nil {
		return err
	}
	var page []Row
	done := 0
	return query.FindInBatches(&page, rowsInPage, func(_ *gorm.DB, number int) error {
		err := convert(page)
		done += len(page)
		if number%pagesInLogLine == 1 || int64(done) == total {
			log.Info("converting "+what, "done", done, "of", total)
		}
		return err
	}).Error
}
