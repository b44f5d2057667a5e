package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
)

// OldSecret is a webhook's secret that has been rotated out. Deliveries are signed with it too, until it expires.
type OldSecret struct {
	ID        int64 `gorm:"autoIncrement:false"`
	WebhookID int64
	Secret    []byte
	ExpiresAt time.Time
}

// Rotation is a new secret, and what becomes of the old ones.
type Rotation struct {
	Secret []byte
	// OldUntil is when the secret that it replaces stops signing.
	OldUntil time.Time
	// Keep is the most old secrets that a webhook has. Past it the oldest go.
	Keep int
}

// RotateSecret gives a webhook a new secret. It fails with [ErrKeyTaken] if the key has been used.
func (s *Store) RotateSecret(ctx context.Context, ownerID, id string, rotation Rotation, key *Key) (*Webhook, error) {
	var row webhookRow
	err := s.db.Write(ctx, func(tx *gorm.DB) (err error) {
		if err := s.saveReceipts(tx, key.Receipt(id, 0, 0)); err != nil {
			return err
		}
		row, err = ownWebhook(tx.Clauses(forUpdate()), ownerID, id)
		if err != nil {
			return err
		}
		old := OldSecret{ID: s.nextKey(), WebhookID: row.ID, Secret: slices.Clone(row.Secret), ExpiresAt: rotation.OldUntil.UTC()}
		if err := tx.Create(&old).Error; err != nil {
			return err
		}
		newest := tx.Model(&OldSecret{}).Select("id").Where("webhook_id = ?", row.ID).Order("id DESC").Limit(rotation.Keep)
		if err := tx.Where("webhook_id = ? AND id NOT IN (?)", row.ID, newest).Delete(&OldSecret{}).Error; err != nil {
			return err
		}
		row.Secret = rotation.Secret
		return tx.Model(&row).Select("secret").Updates(&row).Error
	})
	return row.webhook(), err
}
