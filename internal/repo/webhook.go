package repo

import (
	"context"
	"errors"
	"strings"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/database"
)

// Webhook is a subscription to events.
type Webhook struct {
	ID  string
	URL string
	// Types are those that it is sent. None means all.
	Types  []string
	Secret []byte
	// OldSecrets are loaded only for a sender.
	OldSecrets     []OldSecret
	Enabled        bool
	DisabledReason string
	CreatedAt      time.Time
	// SucceededAt is when a delivery last got through, to within an hour.
	SucceededAt time.Time
}

type webhookRow struct {
	ID             int64 `gorm:"autoIncrement:false"`
	PublicID       string
	Owner          int64
	URL            string
	Types          string
	Secret         []byte
	Enabled        bool
	DisabledReason string
	StoredAt       int64
	SucceededAt    int64
	// Revision counts the owner's changes.
	Revision int
	// NotBefore is the end of a pause, before which nothing is sent.
	NotBefore int64
	// ResumeAfter is the last game whose queue has been made due since a change. It is nil once all have.
	ResumeAfter *int64
	OldSecrets  []OldSecret `gorm:"foreignKey:WebhookID"`
}

func (webhookRow) TableName() string { return "webhooks" }

func (row webhookRow) webhook() *Webhook {
	return &Webhook{
		ID: row.PublicID, URL: row.URL, Types: strings.Fields(row.Types), Secret: row.Secret, OldSecrets: row.OldSecrets,
		Enabled: row.Enabled, DisabledReason: row.DisabledReason,
		CreatedAt: timeOf(row.StoredAt), SucceededAt: timeOf(row.SucceededAt),
	}
}

func (row *webhookRow) set(hook *Webhook) {
	row.URL, row.Types, row.Enabled, row.DisabledReason = hook.URL, strings.Join(hook.Types, " "), hook.Enabled, hook.DisabledReason
}

var errNoWebhook = domain.Refuse(domain.NotFound, "You have no such webhook.")

// CreateWebhook stores a webhook of an account, or of the operator if ownerID is
// empty. It fails with [ErrKeyTaken] if the key has been used.
func (s *Store) CreateWebhook(ctx context.Context, ownerID string, hook *Webhook, checkQuota bool, key *Key) error {
	row := webhookRow{ID: keyOf(hook.ID), PublicID: hook.ID, Owner: keyOf(ownerID), Secret: hook.Secret, StoredAt: millis(hook.CreatedAt)}
	row.set(hook)
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, key.Receipt(hook.ID, 0, 0)); err != nil {
			return err
		}
		if err := lockOwner(tx, ownerID); err != nil {
			return err
		}
		var has int64
		if err := tx.Model(&webhookRow{}).Where("owner = ?", row.Owner).Count(&has).Error; err != nil {
			return err
		}
		if err := domain.CheckWebhookQuota(int(has)); checkQuota && err != nil {
			return err
		}
		return tx.Create(&row).Error
	})
}

// lockOwner keeps two requests from each counting an owner's webhooks before the other has added one.
func lockOwner(tx *gorm.DB, ownerID string) error {
	if ownerID == "" {
		return database.Fact{Name: "operator", Value: []byte{1}}.Save(tx) // who has no row of its own to lock
	}
	return lockPlayer(tx, ownerID)
}

// WebhookByKey loads a webhook by the key of its row, as an [Outcome] gives it.
func (s *Store) WebhookByKey(ctx context.Context, key int64) (*Webhook, error) {
	var row webhookRow
	err := s.db.Read(ctx, func(db *gorm.DB) (err error) {
		row, err = takeWebhook(db.Where("id = ?", key))
		return err
	})
	return row.webhook(), err
}

// Webhooks lists an owner's webhooks, oldest first.
func (s *Store) Webhooks(ctx context.Context, ownerID string) ([]*Webhook, error) {
	var rows []webhookRow
	err := s.db.Read(ctx, func(db *gorm.DB) error { return db.Where("owner = ?", keyOf(ownerID)).Order("id").Find(&rows).Error })
	return each(rows, webhookRow.webhook), err
}

func takeWebhook(db *gorm.DB) (row webhookRow, err error) {
	err = db.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = errNoWebhook
	}
	return row, err
}

func ownWebhook(db *gorm.DB, ownerID, id string) (webhookRow, error) {
	row, err := takeWebhook(db.Where("id = ? AND owner = ?", keyOf(id), keyOf(ownerID)))
	if err == nil && row.PublicID != id {
		err = errNoWebhook
	}
	return row, err
}

// UpdateWebhook changes a webhook's URL, types or state, and ends any pause. It writes one row, however many
// deliveries wait. If the webhook is on, it is then among those that are [Store.Resuming].
func (s *Store) UpdateWebhook(ctx context.Context, ownerID, id string, change func(*Webhook)) (hook *Webhook, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		row, err := ownWebhook(tx.Clauses(forUpdate()), ownerID, id)
		if err != nil {
			return err
		}
		hook = row.webhook()
		change(hook)
		row.set(hook)
		row.Revision++
		row.NotBefore, row.ResumeAfter = 0, nil
		if hook.Enabled {
			row.ResumeAfter = new(int64)
		}
		return tx.Save(&row).Error
	})
	return hook, err
}

// DeleteWebhook removes a webhook and its deliveries.
func (s *Store) DeleteWebhook(ctx context.Context, ownerID, id string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		row, err := ownWebhook(tx, ownerID, id)
		if err != nil {
			return err
		}
		return deleteWebhooks(tx, row.ID)
	})
}

// deleteWebhooks leaves the queues and the deliveries to the sweep. There may be very many, and nothing can reach them.
func deleteWebhooks(tx *gorm.DB, keys ...int64) error {
	for _, key := range keys {
		if err := tx.Delete(&webhookRow{ID: key}).Error; err != nil {
			return err
		}
		if err := remainsOfWebhooks().scheduleCleanup(tx, key); err != nil {
			return err
		}
	}
	return nil
}
