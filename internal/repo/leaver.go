package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/jobs"
)

// Leaver is a deleted account whose games are being settled, newest first.
type Leaver struct {
	ID string
	// Cursor is that of the next page of its games. It is empty at the start, and again when none is left.
	Cursor string
}

// Leavers finds the deleted accounts whose games have not all been settled.
func (s *Store) Leavers(ctx context.Context, limit int) (tasks []jobs.Task, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		// The condition repeats that of the index players_leaving to the letter, so that the planner can use it.
		return db.Model(&accountRow{}).Select("id AS key, id AS fairness_key").Where("state = 'leaving'").Limit(limit).Scan(&tasks).Error
	})
	return tasks, err
}

// Leaver loads one of the [Store.Leavers] by its key.
func (s *Store) Leaver(ctx context.Context, key int64) (Leaver, error) {
	var row accountRow
	err := s.db.Read(ctx, func(db *gorm.DB) error { return db.Take(&row, key).Error })
	return Leaver{ID: row.PublicID, Cursor: row.DeletionCursor}, err
}

// SaveLeaver records how far a deleted account's games are settled. An empty cursor means all the way.
func (s *Store) SaveLeaver(ctx context.Context, leaver Leaver) error {
	progress := map[string]any{"settled_down_to": leaver.Cursor}
	if leaver.Cursor == "" {
		progress["state"] = playerDeleted
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&accountRow{ID: keyOf(leaver.ID)}).Where("state = ?", playerLeaving).Updates(progress).Error
	})
}
