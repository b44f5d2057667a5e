package repo

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo/stored"
)

// Lease is the sole right, for a while, to send one game's deliveries to one webhook.
// A holder that dies loses it when the time is up, and another instance carries on.
type Lease struct {
	webhook, game, number int64
	length                time.Duration
	// next is the delivery that the holder was last given.
	next deliveryRow
}

// NewLease prepares to send one of the [Webhooks.DueQueues]. The first [Webhooks.Advance] takes the lease, if it is free.
func NewLease(queue jobs.Task, length time.Duration) *Lease {
	return &Lease{webhook: queue.FairnessKey, game: queue.Key, number: rand.Int64() | 1, length: length}
}

// Attempt is what came of sending a delivery.
type Attempt struct {
	// Delivery is as it is after the attempt.
	Delivery domain.Delivery
	// Disable, if not empty, is the reason to switch the webhook off.
	Disable string
	// PauseUntil, if set, holds back all of the webhook's games.
	PauseUntil time.Time
	// Release gives up the lease, even if more is due.
	Release bool
}

// advance is one sender's step. The steps that wait together share a transaction.
type advance struct {
	lease *Lease
	// rows are the deliveries to write first.
	rows    []deliveryRow
	attempt Attempt

	// The transaction sets these if there is a delivery to send now.
	hook *webhookRow
	next *deliveryRow
}

// Advance records the attempt at a lease's last delivery, which is nil at first. It gives the delivery to send next, with
// its webhook as it is now, and renews the lease. If there is none to send now it gives nil, and the lease has ended.
func (s Webhooks) Advance(ctx context.Context, lease *Lease, attempt *Attempt) (*domain.Webhook, *domain.Delivery, error) {
	step := &advance{lease: lease}
	if attempt != nil {
		step.attempt, step.rows = *attempt, []deliveryRow{lease.next.after(&attempt.Delivery)}
	}
	for {
		err := Retry(func() error { return s.advances.Store(nil, step) })
		if err != nil || step.next == nil {
			return nil, nil, err
		}
		if !step.next.isRun() {
			lease.next = *step.next
			return step.hook.webhook(), step.next.delivery(step.hook), nil
		}
		rows, err := s.splitRun(ctx, *step.next)
		if errors.Is(err, errNoGame) {
			return nil, nil, s.DropQueue(ctx, lease)
		}
		if err != nil {
			return nil, nil, err
		}
		step = &advance{lease: lease, rows: rows}
	}
}

// DropQueue gives up the queue of a game that has been deleted. The sweep removes whatever deliveries it still has.
func (s Webhooks) DropQueue(ctx context.Context, lease *Lease) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Where("webhook = ? AND game = ?", lease.webhook, lease.game).Delete(&queueRow{}).Error
	})
}

// advanceTogether takes the steps of many senders in a few statements for each webhook.
func (s *core) advanceTogether(steps []*advance) error {
	byWebhook := map[int64][]*advance{}
	for _, step := range steps {
		step.hook, step.next = nil, nil // an earlier try may have set them
		byWebhook[step.lease.webhook] = append(byWebhook[step.lease.webhook], step)
	}
	return s.db.Write(context.Background(), func(tx *gorm.DB) error {
		// Instances that lock rows in the same order do not deadlock.
		for _, webhook := range slices.Sorted(maps.Keys(byWebhook)) {
			if err := advanceWebhook(tx, webhook, byWebhook[webhook], s.now()); err != nil {
				return err
			}
		}
		return nil
	})
}

func advanceWebhook(tx *gorm.DB, webhook int64, steps []*advance, now time.Time) error {
	steps, err := lockQueues(tx, webhook, steps, now)
	if err != nil || len(steps) == 0 {
		return err
	}
	games := each(steps, func(step *advance) int64 { return step.lease.game })
	hook, err := takeWebhook(tx.Preload("OldSecrets").Where("id = ?", webhook))
	if errors.Is(err, errNoWebhook) {
		return tx.Where("webhook = ? AND game IN ?", webhook, games).Delete(&queueRow{}).Error
	}
	if err != nil {
		return err
	}
	if err := saveAttempts(tx, &hook, steps); err != nil {
		return err
	}
	firsts, err := firstPending(tx, webhook, games)
	if err != nil {
		return err
	}

	var (
		emptied []int64
		queues  []queueRow
	)
	for _, step := range steps {
		first := firsts[step.lease.game]
		if first == nil {
			emptied = append(emptied, step.lease.game)
			continue
		}
		queue := hook.queueOf(first.Game, first.nextTryAt(&hook))
		switch {
		case !hook.Enabled:
			queue.DueAt = parked
		case queue.DueAt > stored.Millis(now):
		case step.attempt.Release:
			queue.DueAt = stored.Millis(now) // behind the webhook's other games
		default:
			queue.DueAt, queue.Holder = stored.Millis(now.Add(step.lease.length)), step.lease.number
			step.hook, step.next = &hook, first
		}
		queues = append(queues, queue)
	}
	if len(emptied) > 0 {
		if err := tx.Where("webhook = ? AND game IN ?", webhook, emptied).Delete(&queueRow{}).Error; err != nil {
			return err
		}
	}
	overwrite := clause.OnConflict{Columns: queueKey(), DoUpdates: clause.AssignmentColumns([]string{"due_at", "set_at", "holder"})}
	return insert(tx.Clauses(overwrite).Session(&gorm.Session{}), queues)
}

// lockQueues gives the steps whose senders hold their queues, or may take them now.
func lockQueues(tx *gorm.DB, webhook int64, steps []*advance, now time.Time) ([]*advance, error) {
	byGame := map[int64]*advance{}
	for _, step := range steps {
		byGame[step.lease.game] = step
	}
	var queues []queueRow
	err := tx.Clauses(forUpdate()).Where("webhook = ? AND game IN ?", webhook, slices.Collect(maps.Keys(byGame))).
		Order("game").Find(&queues).Error
	var allowed []*advance
	for _, queue := range queues {
		step := byGame[queue.Game]
		isFirstStep := len(step.rows) == 0
		if queue.Holder == step.lease.number || isFirstStep && queue.DueAt <= stored.Millis(now) {
			allowed = append(allowed, step)
		}
	}
	return allowed, err
}

// saveAttempts writes the deliveries' new states, and what the attempts have shown of the receiver.
func saveAttempts(tx *gorm.DB, hook *webhookRow, steps []*advance) error {
	var rows []deliveryRow
	changes := map[string]any{}
	for _, step := range steps {
		rows = append(rows, step.rows...)
		attempt := &step.attempt
		if len(step.rows) == 0 || step.rows[0].Revision != hook.Revision {
			continue // it was made before the webhook was changed, perhaps to another URL
		}
		if attempt.Disable != "" {
			hook.Enabled = false
			changes["enabled"], changes["disabled_reason"] = false, attempt.Disable
		}
		if stored.Millis(attempt.PauseUntil) > hook.NotBefore {
			hook.NotBefore = stored.Millis(attempt.PauseUntil)
			changes["not_before"] = hook.NotBefore
		}
		if attempt.Delivery.Status == domain.Delivered && attempt.Delivery.TriedAt.Sub(stored.TimeOf(hook.SucceededAt)) > time.Hour {
			changes["succeeded_at"] = stored.Millis(attempt.Delivery.TriedAt)
		}
	}
	if err := insert(tx.Clauses(clause.OnConflict{UpdateAll: true}).Session(&gorm.Session{}), rows); err != nil || len(changes) == 0 {
		return err
	}
	return tx.Model(&webhookRow{ID: hook.ID}).Where("revision = ?", hook.Revision).Updates(changes).Error
}

// firstPending gives the earliest pending delivery of each of a webhook's queues, by game.
func firstPending(tx *gorm.DB, webhook int64, games []int64) (map[int64]*deliveryRow, error) {
	var rows []*deliveryRow
	// The subquery reads one entry of an index, however long the queue is.
	err := tx.Raw(`SELECT deliveries.* FROM queues CROSS JOIN deliveries
		WHERE queues.webhook = ? AND queues.game IN ?
		AND deliveries.game = queues.game AND deliveries.webhook = queues.webhook AND deliveries.version = (
			SELECT version FROM deliveries`+pendingIndex(tx)+` WHERE game = queues.game AND webhook = queues.webhook AND `+isPending+`
			ORDER BY version LIMIT 1)`, webhook, games).Scan(&rows).Error
	byGame := make(map[int64]*deliveryRow, len(rows))
	for _, row := range rows {
		byGame[row.Game] = row
	}
	return byGame, err
}

// pendingIndex tells SQLite to use the index of pending deliveries. By itself
// it takes the primary key, and walks past all that have been delivered.
func pendingIndex(db *gorm.DB) string {
	return map[string]string{"sqlite": " INDEXED BY deliveries_pending"}[db.Name()]
}
