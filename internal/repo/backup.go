package repo

import (
	"context"
	"errors"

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
