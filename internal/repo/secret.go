package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

type oldSecretRow struct {
	ID        int64 `gorm:"autoIncrement:false"`
	WebhookID int64
	domain.OldSecret
}

func (oldSecretRow) TableName() string { return "old_secrets" }

// Rotation is a new secret, and what becomes of the old ones.
type Rotation struct {
	Secret []byte
	// OldUntil is when the secret that it replaces stops signing.
	OldUntil time.Time
	// Keep is the most old secrets that a webhook has. Past it the oldest go.
	Keep int
}

// RotateSecret gives a webhook a new secret. It fails with [ErrKeyTaken] if the key has been used.
func (s Webhooks) RotateSecret(ctx context.Context, ownerID, id string, rotation Rotation, key *domain.IdempotencyKey) (*domain.Webhook, error) {
	var row webhookRow
	err := s.writeOnce(ctx, key, id, func(tx *gorm.DB) (err error) {
		row, err = ownWebhook(tx.Clauses(forUpdate()), ownerID, id)
		if err != nil {
			return err
		}
		old := oldSecretRow{ID: s.nextKey(), WebhookID: row.ID}
		old.Secret, old.ExpiresAt = slices.Clone(row.Secret), rotation.OldUntil.UTC()
		if err := tx.Create(&old).Error; err != nil {
			return err
		}
		newest := tx.Model(&oldSecretRow{}).Select("id").Where("webhook_id = ?", row.ID).Order("id DESC").Limit(rotation.Keep)
		if err := tx.Where("webhook_id = ? AND id NOT IN (?)", row.ID, newest).Delete(&oldSecretRow{}).Error; err != nil {
			return err
		}
		row.Secret = rotation.Secret
		return tx.Model(&row).Select("secret").Updates(&row).Error
	})
	return row.webhook(), err
}
