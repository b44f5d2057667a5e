package database

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"gorm.io/gorm"
)

// Migration takes the schema from one version to the next. The first makes version 1.
type Migration struct {
	Name string
	// SQL serves both databases: see [DB.WithTypes].
	SQL string
	// Convert, if set, runs after the SQL, for what SQL cannot do. It should log its progress.
	Convert func(tx *gorm.DB, log *slog.Logger) error
}

// appliedMigration is a row of the ledger. Every release reads this table to
// see whether a newer one has been here, so its shape never changes.
type appliedMigration struct{ Version int }

func (appliedMigration) TableName() string { return "migrations" }

// migrate brings the schema up to date in one transaction, so a crash leaves the database as it was.
func (db *DB) migrate(ctx context.Context) (isNew bool, err error) {
	err = db.WriteAtLength(ctx, func(tx *gorm.DB) error {
		if db.Shared() && !db.options.ReadOnly {
			if err := tx.Exec("SELECT pg_advisory_xact_lock(?)", lockKey).Error; err != nil {
				return err
			}
		}
		version, err := db.schemaVersion(tx)
		if err != nil {
			return err
		}
		isNew = version == 0
		return db.applyMigrations(tx, version)
	})
	return isNew, err
}

func (db *DB) applyMigrations(tx *gorm.DB, version int) error {
	latest := len(db.options.Migrations)
	switch {
	case version == latest:
		return nil
	case version > latest:
		return fmt.Errorf("a newer release wrote it (schema %d, and this one reads up to %d): run that release", version, latest)
	case version == 0 && (db.options.ReadOnly || db.options.MustExist):
		return errNotOurs
	case db.options.ReadOnly:
		return fmt.Errorf("it has the older schema %d: serve it once to migrate it", version)
	}

	log := db.options.Log
	if version == 0 {
		log = slog.New(slog.DiscardHandler) // making a new database is no news
	}
	began := time.Now()
	for i := version; i < latest; i++ {
		migration := db.options.Migrations[i]
		log.Info("migrating the database", "step", migration.Name, "to", i+1, "of", latest)
		if err := db.apply(tx, migration, i+1, log); err != nil {
			return fmt.Errorf("migration %s: %w", migration.Name, err)
		}
	}
	log.Info("storing the migrated database", "seconds", time.Since(began).Seconds())
	return nil
}

func (db *DB) apply(tx *gorm.DB, migration Migration, version int, log *slog.Logger) error {
	const ledger = "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY);\n"
	if err := tx.Exec(ledger + db.WithTypes(migration.SQL)).Error; err != nil {
		return err
	}
	if migration.Convert != nil {
		if err := migration.Convert(tx, log); err != nil {
			return err
		}
	}
	if db.Shared() {
		// PostgreSQL will not let a later migration alter a table that has checks waiting for the commit.
		if err := tx.Exec("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED").Error; err != nil {
			return err
		}
	}
	return tx.Create(&appliedMigration{Version: version}).Error
}
