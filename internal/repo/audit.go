package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// AddAuditEntry stores a new entry, and gives it its ID.
func (s Moderation) AddAuditEntry(ctx context.Context, entry *domain.AuditEntry) error {
	// Two instances may, very rarely, make the same key.
	return Retry(func() error {
		entry.ID = s.nextKey()
		return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Create(entry).Error })
	})
}

// SaveAuditEntry stores the TargetID and IsDone of an entry.
func (s Moderation) SaveAuditEntry(ctx context.Context, entry *domain.AuditEntry) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Select("target_id", "is_done").Updates(entry).Error })
}

// DeleteAuditEntry removes the entry of a write that was refused.
func (s Moderation) DeleteAuditEntry(ctx context.Context, entry *domain.AuditEntry) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Delete(entry).Error })
}

// AuditEntries gives a page of the log, newest first, with the cursor of the next page if there is one.
func (s Moderation) AuditEntries(ctx context.Context, cursor string, limit int) ([]domain.AuditEntry, string, error) {
	page := pageOfKeys{column: "id", cursor: cursor, limit: limit}
	return readPage(ctx, s.core, page, func(e domain.AuditEntry) int64 { return e.ID }, func(all *gorm.DB) *gorm.DB { return all })
}
