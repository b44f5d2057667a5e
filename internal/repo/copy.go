package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/database"
)

// Copy copies everything from a SQLite file, which must not be serving, into an
// empty database. It is one transaction, and gives the number of rows. The file is left as it is.
func Copy(ctx context.Context, from, to Options) (rows int, err error) {
	file, version, err := database.Inspect(ctx, from.Database)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	used, err := isUsed(ctx, to.Database)
	if err != nil {
		return 0, err
	}
	if used {
		return 0, errTargetUsed
	}
	if err := file.Lock(); err != nil {
		return 0, fmt.Errorf("cannot copy %s: %w", from.Database, err)
	}
	migrations, err := loadMigrations()
	if err != nil {
		return 0, err
	}
	if version < len(migrations) {
		return copyOlder(ctx, from, to)
	}
	from.ReadOnly = true
	return copyStore(ctx, from, to)
}

var errTargetUsed = errors.New("the target database is not empty")

const anyRow = "SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM webhooks)"

// isUsed reports whether a database has any of our rows, in any schema. It changes nothing.
func isUsed(ctx context.Context, name string) (used bool, err error) {
	db, version, err := database.Inspect(ctx, name)
	if err != nil {
		return false, err
	}
	if version > 0 {
		err = db.Read(ctx, func(db *gorm.DB) error { return db.Raw(anyRow).Scan(&used).Error })
	}
	return used, errors.Join(err, db.Close())
}

// copyOlder migrates a scratch copy of the file, so that the release which wrote it can still serve it.
func copyOlder(ctx context.Context, from, to Options) (rows int, err error) {
	folder, err := os.MkdirTemp(filepath.Dir(from.Database), "pig-copy-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	scratch := filepath.Join(folder, "pig.db")
	if err := database.Snapshot(ctx, from.Database, scratch); err != nil {
		return 0, err
	}
	from.Database = scratch
	return copyStore(ctx, from, to)
}

func copyStore(ctx context.Context, from, to Options) (rows int, err error) {
	source, err := Open(ctx, from)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := Open(ctx, to)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()

	err = target.db.WriteAtLength(ctx, func(tx *gorm.DB) error {
		var isUsed bool
		if err := tx.Raw(anyRow).Scan(&isUsed).Error; err != nil || isUsed {
			return cmp.Or(err, errTargetUsed)
		}
		rows, err = source.db.CopyTo(ctx, tx)
		return err
	})
	return rows, err
}
