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

// MarkRestored marks a database that other tools have brought back from a backup. It refuses one that is being served.
func MarkRestored(ctx context.Context, options Options) error {
	used, err := isUsed(ctx, options.Database)
	if err != nil {
		return err
	}
	if !used {
		return errors.New("that database holds nothing of Pig's: name the one into which the backup was loaded")
	}
	options.MustExist = true
	store, err := Open(ctx, options)
	if err != nil {
		return err
	}
	return errors.Join(store.db.MarkRestored(ctx), store.Close())
}

// NewEpoch is signalled when the database is restored under this instance.
func (s Games) NewEpoch() <-chan struct{} { return s.db.NewEpoch() }

// IsReseeded reports whether every game that needed a new seed in an epoch has one.
func (s Games) IsReseeded(ctx context.Context, epoch int64) (bool, error) {
	var history database.History
	err := s.db.Read(ctx, func(db *gorm.DB) error { return db.Take(&history).Error })
	return history.ReseededEpoch == epoch, err
}

// SaveReseeded records that every game that needed a new seed in an epoch has one.
func (s Games) SaveReseeded(ctx context.Context, epoch int64) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&database.History{}).Where("epoch = ?", epoch).Update("reseeded_epoch", epoch).Error
	})
}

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
