package repo

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/database"
)

// restoredFact says that the database is a copy from the past. Its games may
// have finished since and shown their seeds, so they must not be played on.
func restoredFact() database.Fact { return database.Fact{Name: "restored", Value: []byte{1}} }

// Backup writes a consistent copy of a SQLite database, which may be serving,
// to a new file. The copy is marked, so that however it comes to be served, its
// server-dice games in play are abandoned first.
func Backup(ctx context.Context, source, target string) error {
	return database.CopyFile(ctx, source, target, restoredFact())
}

// Restored reports whether the database is a restored copy whose games have yet to be dealt with.
func (s *Store) Restored(ctx context.Context) (bool, error) {
	var facts int64
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Model(&database.Fact{}).Where("name = ?", restoredFact().Name).Count(&facts).Error
	})
	return facts > 0, err
}

// MarkRestored marks a database that other tools have brought back from a backup.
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
	return errors.Join(store.db.Write(ctx, restoredFact().Save), store.Close())
}

// ClearRestored records that a restored copy's games have been dealt with, and begins a new [Store.Epoch].
func (s *Store) ClearRestored(ctx context.Context) error {
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := tx.Delete(new(restoredFact())).Error; err != nil {
			return err
		}
		return newEpoch().Save(tx)
	})
	return errors.Join(err, s.loadEpoch(ctx))
}
