package repo

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// AuditEntry is one write that was made with the operator's key.
type AuditEntry struct {
	ID                    int64 `gorm:"autoIncrement:false"`
	Action, Method, Route string
	// TargetID is the id of what was written to.
	TargetID string
	// Changes is JSON, or empty.
	Changes            string
	Address, RequestID string
	// Proxy is the undeclared proxy that gave the Address, or empty.
	Proxy string
	// IsDone is not set while the write is under way, or if it failed in a way that may have left it made.
	IsDone    bool
	CreatedAt time.Time
}

// AddAuditEntry stores a new entry, and gives it its ID.
func (s *Store) AddAuditEntry(ctx context.Context, entry *AuditEntry) error {
	// Two instances may, very rarely, make the same key.
	_, err := RetryOnConflict(func() (struct{}, error) {
		entry.ID = s.nextKey()
		return struct{}{}, s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Create(entry).Error })
	})
	return err
}

// SaveAuditEntry stores the TargetID and IsDone of an entry.
func (s *Store) SaveAuditEntry(ctx context.Context, entry *AuditEntry) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Select("target_id", "is_done").Updates(entry).Error })
}

// DeleteAuditEntry removes the entry of a write that was refused.
func (s *Store) DeleteAuditEntry(ctx context.Context, entry *AuditEntry) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Delete(entry).Error })
}

// AuditEntries gives a page of the log, newest first, with the cursor of the next page if there is one.
func (s *Store) AuditEntries(ctx context.Context, cursor string, limit int) (entries []AuditEntry, next string, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		query, err := newestFirst(db, "id", cursor)
		if err != nil {
			return err
		}
		return query.Limit(limit + 1).Find(&entries).Error
	})
	entries, next = cutPage(entries, limit, func(last AuditEntry) string { return cursorOf(last.ID) })
	return entries, next, err
}
