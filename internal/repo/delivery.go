package repo

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// DeliveryLifetime is how long a delivery is kept.
const DeliveryLifetime = 7 * 24 * time.Hour

// DeliveryStatus says how far a delivery has come.
type DeliveryStatus string

// The statuses. Callers see a paused delivery as pending.
const (
	Pending   DeliveryStatus = "pending"
	Delivered DeliveryStatus = "delivered"
	Failed    DeliveryStatus = "failed"
	paused    DeliveryStatus = "paused"
)

// isPending repeats the condition of the partial indexes to the letter, so that the planner can use them.
const isPending = "status = 'pending'"

// Delivery is one event on its way to one webhook.
type Delivery struct {
	// ID is the same on every attempt.
	ID      string
	GameID  string
	Version int
	Type    domain.EventType
	Status  DeliveryStatus
	// Attempts counts every try, and Failures those since it was last queued.
	Attempts, Failures            int
	ResponseStatus                int
	Error                         string
	CreatedAt, TriedAt, NextTryAt time.Time
}

type deliveryRow struct {
	Game           int64 `gorm:"primaryKey;autoIncrement:false"`
	Webhook        int64 `gorm:"primaryKey;autoIncrement:false"`
	Version        int   `gorm:"primaryKey;autoIncrement:false"`
	GameID         string
	Type           domain.EventType
	Status         DeliveryStatus
	Attempts       int
	Failures       int
	ResponseStatus int
	Error          string
	StoredAt       int64
	TriedAt        int64
	NextTryAt      int64
}

func (deliveryRow) TableName() string { return "deliveries" }

const (
	deliveryID     = "msg_%x_%x_%d"
	deliveryCursor = "%x_%x_%d"
)

func (row deliveryRow) delivery() *Delivery {
	delivery := &Delivery{
		ID: fmt.Sprintf(deliveryID, row.Webhook, row.Game, row.Version), GameID: row.GameID, Version: row.Version, Type: row.Type,
		Status: row.Status, Attempts: row.Attempts, Failures: row.Failures, ResponseStatus: row.ResponseStatus, Error: row.Error,
		CreatedAt: timeOf(row.StoredAt), TriedAt: timeOf(row.TriedAt), NextTryAt: timeOf(row.NextTryAt),
	}
	if row.Status == paused {
		delivery.Status, delivery.NextTryAt = Pending, time.Time{}
	}
	return delivery
}

// Deliveries gives a page of a webhook's log, newest first, with the cursor of the next page if there is one.
func (s *Store) Deliveries(ctx context.Context, ownerID, id, cursor string, limit int) (page []*Delivery, next string, err error) {
	var rows []deliveryRow
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		hook, err := ownWebhook(db, ownerID, id)
		if err != nil {
			return err
		}
		db = db.Where("webhook = ?", hook.ID)
		if cursor != "" {
			var last deliveryRow
			if _, err := fmt.Sscanf(cursor, deliveryCursor, &last.StoredAt, &last.Game, &last.Version); err != nil {
				return errCursor
			}
			db = db.Where("(stored_at, game, version) < (?, ?, ?)", last.StoredAt, last.Game, last.Version)
		}
		return db.Order("stored_at DESC, game DESC, version DESC").Limit(limit + 1).Find(&rows).Error
	})
	if len(rows) > limit {
		rows = rows[:limit]
		next = fmt.Sprintf(deliveryCursor, rows[limit-1].StoredAt, rows[limit-1].Game, rows[limit-1].Version)
	}
	return each(rows, deliveryRow.delivery), next, err
}

// Delivery loads one delivery of an owner's webhook.
func (s *Store) Delivery(ctx context.Context, ownerID, hookID, id string) (*Delivery, error) {
	var row deliveryRow
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		hook, err := ownWebhook(db, ownerID, hookID)
		if err != nil {
			return err
		}
		row, err = takeDelivery(db, hook.ID, id)
		return err
	})
	return row.delivery(), err
}

// RetryDelivery queues a delivery again, at once. It fails with [ErrKeyTaken] if the key has been used.
func (s *Store) RetryDelivery(ctx context.Context, ownerID, hookID, id string, key *Key) (*Delivery, error) {
	var row deliveryRow
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, key.Receipt(hookID, 0, 0)); err != nil {
			return err
		}
		hook, err := ownWebhook(tx.Clauses(forUpdate()), ownerID, hookID)
		if err != nil {
			return err
		}
		row, err = takeDelivery(tx, hook.ID, id)
		if err != nil {
			return err
		}
		row.Status, row.Failures, row.NextTryAt = Pending, 0, millis(s.now())
		if !hook.Enabled {
			row.Status = paused
		}
		if err := tx.Model(&row).Select("status", "failures", "next_try_at").Updates(&row).Error; err != nil || !hook.Enabled {
			return err
		}
		return saveQueues(tx, []queueRow{{Webhook: row.Webhook, Game: row.Game, DueAt: row.NextTryAt}}, true)
	})
	s.signalOutbox()
	return row.delivery(), err
}

func takeDelivery(tx *gorm.DB, webhook int64, id string) (deliveryRow, error) {
	var want, row deliveryRow
	if _, err := fmt.Sscanf(id, deliveryID, &want.Webhook, &want.Game, &want.Version); err == nil {
		if err := tx.Where("game = ? AND webhook = ? AND version = ?", want.Game, webhook, want.Version).Find(&row).Error; err != nil {
			return row, err
		}
	}
	if row.Version == 0 || row.delivery().ID != id {
		return row, domain.Refuse(domain.NotFound, "This webhook has no such delivery. They are kept for 7 days.")
	}
	return row, nil
}
