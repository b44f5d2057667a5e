package repo

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/stored"
)

// clockSlack allows for instances whose clocks differ a little. A smaller step back only delays work by as much.
const clockSlack = 10 * time.Second

// FollowClock mends the waits that began at a time which is still to come. Those were
// set before the clock stepped back, and would otherwise last until it has caught up.
func (s *Store) FollowClock(ctx context.Context) error {
	return errors.Join(s.freeStrandedQueues(ctx), s.moveStrandedSeeks(ctx))
}

// freeStrandedQueues treats the webhook of such a queue as changed, which ends its pause and forgets its failures.
func (s *core) freeStrandedQueues(ctx context.Context) error {
	now := s.now()
	future := stored.Millis(now.Add(clockSlack))
	hooks, err := find[[]int64](ctx, s, func(db *gorm.DB) *gorm.DB {
		stranded := db.Model(&queueRow{}).Select("webhook").Where("set_at > ?", future)
		return db.Model(&webhookRow{}).Where("id IN (?)", stranded).Limit(sweepChunk).Select("id")
	})
	if err != nil || len(hooks) == 0 {
		return err
	}
	s.log.Warn("the clock has stepped back, so the deliveries that were waiting are tried now", "webhooks", len(hooks))
	err = s.inOutbox(ctx, func(tx *gorm.DB) error {
		// A lease may still have its holder.
		err := tx.Model(&queueRow{}).Where("set_at > ? AND holder <> 0", future).Update("due_at", stored.Millis(now.Add(LeaseLength))).Error
		if err != nil {
			return err
		}
		return tx.Model(&webhookRow{}).Where("id IN ?", hooks).Updates(map[string]any{"revision": gorm.Expr("revision + 1"), "not_before": 0}).Error
	})
	for _, hook := range hooks {
		err = errors.Join(err, s.stopBackingOff(ctx, hook))
	}
	return err
}

// moveStrandedSeeks has such a seek begin now.
func (s *core) moveStrandedSeeks(ctx context.Context) error {
	now := s.now().UTC().Truncate(time.Millisecond)
	seeks, err := find[[]Seek](ctx, s, func(db *gorm.DB) *gorm.DB {
		return db.Where(seekIsWaiting).Where("look_at > ? AND created_at > ?", now, now.Add(clockSlack)).
			Limit(sweepChunk)
	})
	if err != nil || len(seeks) == 0 {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		for _, seek := range seeks {
			step := now.Sub(seek.CreatedAt)
			moved := Seek{CreatedAt: now, LookAt: now, ExpiresAt: seek.ExpiresAt.Add(step)}
			if seek.BotsAt != nil {
				moved.BotsAt = new(seek.BotsAt.Add(step))
			}
			if err := tx.Model(&Seek{ID: seek.ID}).Where(seekIsWaiting).Updates(moved).Error; err != nil {
				return err
			}
		}
		return nil
	})
}
