package repo

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"gorm.io/gorm"
)

// migrations are applied in the order of their names. One that has been released is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

type migrationRow struct{ Version int }

func (migrationRow) TableName() string { return "migrations" }

// migrate brings the schema up to date, all or nothing. A database from a newer release is left untouched.
func (s *Store) migrate(ctx context.Context, readOnly bool) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	err = s.writer.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if s.Shared() && !readOnly {
			const migrationLock = 0x706967 // "pig"
			if err := tx.Exec("SELECT pg_advisory_xact_lock(?)", migrationLock).Error; err != nil {
				return err
			}
		}
		applied, err := formatOf(tx)
		switch {
		case err != nil:
			return err
		case applied > len(files):
			return fmt.Errorf("a newer release wrote it (format %d, and this one reads up to %d): run that release", applied, len(files))
		case readOnly && applied == 0:
			return errors.New("it is not a Pig database")
		case readOnly && applied < len(files):
			return fmt.Errorf("it has the older format %d: serve it once to migrate it", applied)
		}
		for i, file := range files[applied:] {
			if err := s.apply(tx, file, applied+i+1); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("cannot open the database: %w", err)
	}
	return nil
}

func formatOf(tx *gorm.DB) (version int, err error) {
	if tx.Migrator().HasTable(migrationRow{}) {
		err = tx.Model(migrationRow{}).Select("COALESCE(MAX(version), 0)").Scan(&version).Error
	}
	return version, err
}

func (s *Store) apply(tx *gorm.DB, file string, version int) error {
	script, err := migrations.ReadFile(file)
	if err != nil {
		return err
	}
	const ledger = "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY);\n"
	if err := tx.Exec(ledger + s.words.Replace(string(script))).Error; err != nil {
		return err
	}
	return tx.Create(&migrationRow{Version: version}).Error
}
