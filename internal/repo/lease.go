package repo

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// Lease is the sole right, for a while, to send one game's deliveries to one webhook.
type Lease struct {
	queue  queueRow
	length time.Duration
}

// DueWebhooks gives the keys of the webhooks that have something to send now.
func (s *Store) DueWebhooks(ctx context.Context) (keys []int64, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Model(&queueRow{}).Distinct().Where("due_at <= ?", millis(s.now())).Pluck("webhook", &keys).Error
	})
	return keys, err
}

// LeaseQueues claims up to limit of a webhook's due queues. A holder that dies
// loses its lease when the time is up, and another instance carries on.
func (s *Store) LeaseQueues(ctx context.Context, webhook int64, limit int, length time.Duration) ([]*Lease, error) {
	var rows []queueRow
	now, number := s.now(), rand.Int64()|1
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		err := tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate, Options: clause.LockingOptionsSkipLocked}).
			Where("webhook = ? AND due_at <= ?", webhook, millis(now)).Order("due_at").Limit(limit).Find(&rows).Error
		if err != nil || len(rows) == 0 {
			return err
		}
		return tx.Model(&queueRow{}).Where("webhook = ? AND game IN ?", webhook, each(rows, func(q queueRow) int64 { return q.Game })).
			Updates(map[string]any{"lease": number, "due_at": millis(now.Add(length))}).Error
	})
	if err != nil {
		return nil, err
	}
	return each(rows, func(row queueRow) *Lease {
		row.Lease = number
		return &Lease{queue: row, length: length}
	}), nil
}

// BreakLeases frees the queues that a crash left leased. It does nothing where other instances may hold them.
func (s *Store) BreakLeases(ctx context.Context) error {
	if s.Shared() {
		return nil
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&queueRow{}).Where("lease <> 0").Updates(map[string]any{"lease": 0, "due_at": 0}).Error
	})
}

func (l *Lease) held(tx *gorm.DB) *gorm.DB {
	return tx.Model(&queueRow{}).Where("webhook = ? AND game = ? AND lease = ?", l.queue.Webhook, l.queue.Game, l.queue.Lease)
}

// NextDelivery gives the earliest pending delivery of a leased queue, and its
// webhook as it is now. When there is none to send, it ends the lease and gives nil.
func (s *Store) NextDelivery(ctx context.Context, lease *Lease) (*Webhook, *Delivery, error) {
	var (
		hook webhookRow
		next []deliveryRow
	)
	err := s.db.Read(ctx, func(db *gorm.DB) (err error) {
		if hook, err = takeWebhook(db.Where("id = ?", lease.queue.Webhook)); err != nil || !hook.Enabled {
			return err
		}
		return db.Where("game = ? AND webhook = ?", lease.queue.Game, hook.ID).Where(isPending).Order("version").Limit(1).Find(&next).Error
	})
	switch {
	case err != nil && !errors.Is(err, errNoWebhook):
		return nil, nil, err
	case len(next) > 0:
		return hook.webhook(), next[0].delivery(), nil
	default:
		return nil, nil, s.db.Write(ctx, func(tx *gorm.DB) error { return lease.retire(tx, hook.Enabled) })
	}
}

// retire drops an emptied queue. If deliveries were added meanwhile it is due again instead.
func (l *Lease) retire(tx *gorm.DB, enabled bool) error {
	if !enabled { // a move can enqueue while its webhook is being switched off or deleted
		hook, err := takeWebhook(tx.Clauses(forUpdate()).Where("id = ?", l.queue.Webhook))
		if err != nil && !errors.Is(err, errNoWebhook) {
			return err
		}
		if !hook.Enabled {
			if err := pause(tx, l.queue.Webhook); err != nil {
				return err
			}
		}
	}
	if err := l.held(tx).Where("revision = ?", l.queue.Revision).Delete(&queueRow{}).Error; err != nil {
		return err
	}
	return l.held(tx).Updates(map[string]any{"lease": 0, "due_at": 0}).Error
}

// Attempt is what came of sending a delivery.
type Attempt struct {
	Webhook  *Webhook
	Delivery *Delivery
	// Release ends the lease, and the queue is next due at this time. If it is zero the lease is renewed.
	Release time.Time
	// Disable, if not empty, is the reason to switch the webhook off.
	Disable string
}

// RecordAttempt stores a delivery's new state. It fails with [ErrStale] if the lease has been lost.
func (s *Store) RecordAttempt(ctx context.Context, lease *Lease, attempt Attempt) error {
	d, hook := attempt.Delivery, &webhookRow{ID: lease.queue.Webhook}
	queue := map[string]any{"due_at": millis(s.now().Add(lease.length))}
	if !attempt.Release.IsZero() {
		queue = map[string]any{"due_at": millis(attempt.Release), "lease": 0}
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := mustAffect(lease.held(tx).Updates(queue), 1, ErrStale); err != nil {
			return err
		}
		if err := tx.Model(&deliveryRow{Game: lease.queue.Game, Webhook: hook.ID, Version: d.Version}).Updates(map[string]any{
			"status": d.Status, "attempts": d.Attempts, "failures": d.Failures, "response_status": d.ResponseStatus,
			"error": d.Error, "tried_at": millis(d.TriedAt), "next_try_at": millis(d.NextTryAt),
		}).Error; err != nil {
			return err
		}
		switch {
		case attempt.Disable != "":
			if err := tx.Model(hook).Updates(map[string]any{"enabled": false, "disabled_reason": attempt.Disable}).Error; err != nil {
				return err
			}
			return pause(tx, hook.ID)
		case d.Status == Delivered && d.TriedAt.Sub(attempt.Webhook.SucceededAt) > time.Hour:
			return tx.Model(hook).Update("succeeded_at", millis(d.TriedAt)).Error
		default:
			return nil
		}
	})
}
