package account

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// AuditEntry is one write that was made with the operator's key.
type AuditEntry = repo.AuditEntry

// Audited makes a write of the operator's. Its entry is on disk first, so not even a crash
// leaves a write without one. Write may fill in the entry's TargetID. A refused write leaves no entry.
func (a *Accounts) Audited(ctx context.Context, entry *AuditEntry, write func() error) error {
	if err := a.store.AddAuditEntry(ctx, entry); err != nil {
		return err
	}
	err := write()
	// If either of these fails, the entry goes on saying that the outcome is not known.
	switch code := domain.CodeOf(err); {
	case err == nil:
		entry.IsDone = true
		_ = a.store.SaveAuditEntry(ctx, entry)
	case code != domain.Internal && code != domain.Unavailable:
		_ = a.store.DeleteAuditEntry(ctx, entry)
	}
	return err
}

// AuditLog gives a page of the operator's writes, newest first, and the cursor of the next.
func (a *Accounts) AuditLog(ctx context.Context, cursor string, limit int) ([]AuditEntry, string, error) {
	return a.store.AuditEntries(ctx, cursor, limit)
}
