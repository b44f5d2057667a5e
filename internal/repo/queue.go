package repo

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo/stored"
)

// queueRow says that a webhook has deliveries pending for a game. One sender at a time leases it, which keeps them in order.
type queueRow struct {
	Webhook int64
	Game    int64
	// DueAt is when a sender should next take it, which is also when a lease runs out.
	DueAt int64
	// SetAt is when DueAt was worked out: see [Store.FollowClock].
	SetAt int64 `gorm:"autoUpdateTime:milli"`
	// Holder is the random number of the lease on it, or 0.
	Holder      int64
	ForOperator bool
}

func (queueRow) TableName() string { return "queues" }

// parked is the DueAt of a queue whose webhook is off.
const parked = math.MaxInt64/2 + 1

func (hook *webhookRow) queueOf(game, dueAt int64) queueRow {
	return queueRow{Webhook: hook.ID, Game: game, DueAt: max(dueAt, hook.NotBefore), ForOperator: hook.Owner == operatorKey}
}

func queueKey() []clause.Column { return []clause.Column{{Name: "webhook"}, {Name: "game"}} }

// addQueues makes sure that queues exist. One that does keeps its time and its lease.
func addQueues(tx *gorm.DB, rows []queueRow) error {
	// Instances that lock rows in the same order do not deadlock.
	slices.SortFunc(rows, func(a, b queueRow) int { return cmp.Or(cmp.Compare(a.Webhook, b.Webhook), cmp.Compare(a.Game, b.Game)) })
	// An update that never applies writes nothing, but unlike DO NOTHING it locks
	// the row. So a sender cannot drop the queue as empty while this transaction adds to it.
	lockOnly := clause.OnConflict{
		Columns:   queueKey(),
		DoUpdates: clause.AssignmentColumns([]string{"holder"}),
		Where:     clause.Where{Exprs: []clause.Expression{gorm.Expr("FALSE")}},
	}
	return insert(tx.Clauses(lockOnly).Session(&gorm.Session{}), rows)
}

// DueQueues finds the queues of the operator, or of all players, that have something to
// send. A task's key is the game's and its account the webhook's, so that webhooks take turns.
func (s Webhooks) DueQueues(ctx context.Context, forOperator bool, search jobs.Search) ([]jobs.Task, error) {
	return find[[]jobs.Task](ctx, s.core, func(db *gorm.DB) *gorm.DB {
		db = db.Model(&queueRow{}).Select("game AS key, webhook AS fairness_key").
			Where("for_operator = ? AND due_at <= ?", forOperator, stored.Millis(s.now()))
		if len(search.SkipKeys) > 0 {
			db = db.Where("webhook NOT IN ?", search.SkipKeys)
		}
		return db.Order("due_at").Limit(search.Limit)
	})
}

// BreakLeases frees the queues that a crash left leased. It does nothing where other instances may hold them.
func (s Webhooks) BreakLeases(ctx context.Context) error {
	if s.Shared() {
		return nil
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&queueRow{}).Where("holder <> 0").Updates(map[string]any{"holder": 0, "due_at": 0}).Error
	})
}

// Resuming finds the webhooks that have been changed, and whose queues are not all due again yet.
func (s Webhooks) Resuming(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
	return find[[]jobs.Task](ctx, s.core, func(db *gorm.DB) *gorm.DB {
		return db.Model(&webhookRow{}).Select("id AS key, owner AS fairness_key").Where("resume_after IS NOT NULL").Limit(search.Limit)
	})
}

// Resume makes the next chunk of a changed webhook's queues due at once, whether they were parked or backing off.
func (s Webhooks) Resume(ctx context.Context, webhookKey int64) error {
	var queues []queueRow
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		hook, err := takeWebhook(tx.Where("id = ?", webhookKey))
		if err != nil || hook.ResumeAfter == nil {
			return err
		}
		// Locking the queues waits for a sender that has not seen the change, and is about to park one.
		err = tx.Clauses(forUpdate()).Where("webhook = ? AND game > ?", hook.ID, hook.ResumeAfter).
			Order("game").Limit(sweepChunk).Find(&queues).Error
		if err != nil {
			return err
		}
		var reached *int64
		if len(queues) == sweepChunk {
			reached = &queues[sweepChunk-1].Game
		}
		if len(queues) > 0 {
			err = tx.Model(&queueRow{}).
				Where("webhook = ? AND game BETWEEN ? AND ? AND holder = 0", hook.ID, queues[0].Game, queues[len(queues)-1].Game).
				Update("due_at", max(hook.NotBefore, stored.Millis(s.now()))).Error
		}
		if err != nil {
			return err
		}
		// If the webhook has been changed again meanwhile, its cursor stays at the start.
		return tx.Model(&hook).Where("revision = ?", hook.Revision).Update("resume_after", reached).Error
	})
	s.outbox.signal(queues...)
	return err
}
