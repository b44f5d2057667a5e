package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/jobs"
)

// Deletion is a deleted account whose games are being settled, newest first.
type Deletion struct {
	ID string
	// Cursor is that of the next page of its games. It is empty at the start, and again when none is left.
	Cursor string
}

// BeingDeleted finds the deleted accounts whose games have not all been settled.
func (s Accounts) BeingDeleted(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
	return find[[]jobs.Task](ctx, s.core, func(db *gorm.DB) *gorm.DB {
		// The condition repeats that of the index players_leaving to the letter, so that the planner can use it.
		return db.Model(&accountRow{}).Select("id AS key, id AS fairness_key").Where("state = 'leaving'").Limit(search.Limit)
	})
}

// Deletion loads one of the [Accounts.BeingDeleted] by its key.
func (s Accounts) Deletion(ctx context.Context, key int64) (Deletion, error) {
	var row accountRow
	err := s.db.Read(ctx, func(db *gorm.DB) error { return db.Take(&row, key).Error })
	return Deletion{ID: row.PublicID, Cursor: row.DeletionCursor}, err
}

// SaveDeletion records how far a deleted account's games are settled. An empty cursor means all the way.
func (s Accounts) SaveDeletion(ctx context.Context, deletion Deletion) error {
	progress := map[string]any{"deletion_cursor": deletion.Cursor}
	if deletion.Cursor == "" {
		progress["state"] = accountDeleted
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&accountRow{ID: keyOf(deletion.ID)}).Where("state = ?", accountLeaving).Updates(progress).Error
	})
}
