package repo

import (
	"cmp"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type queueRow struct {
	Webhook  int64
	Game     int64
	DueAt    int64
	Lease    int64
	Revision int64
}

func (queueRow) TableName() string { return "queues" }

// operatorKey owns the operator's webhooks, which get the events of all games.
const operatorKey = 0

// enqueue writes a delivery of each event to each webhook that wants it, in the moves' own transaction.
func enqueue(tx *gorm.DB, steps []*Step) (bool, error) {
	// Most services have no webhook at all, so ask that before naming every member.
	var subscribed []int64
	if err := tx.Raw("SELECT id FROM webhooks LIMIT 1").Scan(&subscribed).Error; err != nil || len(subscribed) == 0 {
		return false, err
	}
	audiences := each(steps, (*Step).audience)
	owners := slices.Concat(audiences...)
	slices.Sort(owners)
	var hooks []webhookRow
	if err := tx.Select("id, owner, types").Where("enabled AND owner IN ?", slices.Compact(owners)).Find(&hooks).Error; err != nil {
		return false, err
	}
	var (
		deliveries []deliveryRow
		queues     []queueRow
	)
	for i, step := range steps {
		for _, hook := range hooks {
			if !slices.Contains(audiences[i], hook.Owner) {
				continue
			}
			if rows := step.deliveriesTo(&hook); len(rows) > 0 {
				deliveries = append(deliveries, rows...)
				queues = append(queues, queueRow{Webhook: hook.ID, Game: step.row.ID, DueAt: rows[0].StoredAt})
			}
		}
	}
	if err := insert(tx, deliveries); err != nil {
		return false, err
	}
	return len(queues) > 0, storeQueues(tx, queues, false)
}

// audience includes an account that has just left, so that it hears of its own leaving.
func (step *Step) audience() []int64 {
	members := step.After.Members()
	if step.Before != nil {
		members = append(members, step.Before.Members()...)
	}
	return append(each(members, keyOf), operatorKey)
}

func (step *Step) deliveriesTo(hook *webhookRow) (rows []deliveryRow) {
	for i := range step.Events {
		if e := &step.Events[i]; hook.wants(e.Type) {
			rows = append(rows, deliveryRow{
				Game: step.row.ID, Webhook: hook.ID, Version: e.Version, GameID: e.GameID, Type: e.Type,
				Status: Pending, StoredAt: millis(e.At), NextTryAt: millis(e.At),
			})
		}
	}
	return rows
}

// storeQueues makes sure that queues exist. One that is backing off keeps its time, unless hurry is set.
func storeQueues(tx *gorm.DB, rows []queueRow, hurry bool) error {
	slices.SortFunc(rows, func(a, b queueRow) int { return cmp.Or(cmp.Compare(a.Webhook, b.Webhook), cmp.Compare(a.Game, b.Game)) })
	changes := map[string]any{"revision": gorm.Expr("queues.revision + 1")}
	if hurry {
		changes["due_at"] = gorm.Expr("CASE WHEN queues.lease = 0 THEN excluded.due_at ELSE queues.due_at END")
	}
	return insert(tx.Clauses(clause.OnConflict{
		Columns: []clause.Column{{Name: "webhook"}, {Name: "game"}}, DoUpdates: clause.Assignments(changes),
	}).Session(&gorm.Session{}), rows)
}

// pause takes a webhook's deliveries out of the backlog. A queue that is being sent retires itself.
func pause(tx *gorm.DB, webhook int64) error {
	if err := tx.Model(&deliveryRow{}).Where("webhook = ?", webhook).Where(isPending).Update("status", paused).Error; err != nil {
		return err
	}
	return tx.Where("webhook = ? AND lease = 0", webhook).Delete(&queueRow{}).Error
}

// resume queues a webhook's waiting deliveries at once, with their backoff forgotten.
func (s *Store) resume(tx *gorm.DB, webhook int64) error {
	now := millis(s.now())
	if err := tx.Model(&deliveryRow{}).Where("webhook = ? AND status IN ?", webhook, []DeliveryStatus{Pending, paused}).
		Updates(map[string]any{"status": Pending, "failures": 0, "next_try_at": now}).Error; err != nil {
		return err
	}
	var games []int64
	if err := tx.Model(&deliveryRow{}).Distinct().Where("webhook = ?", webhook).Where(isPending).Pluck("game", &games).Error; err != nil {
		return err
	}
	return storeQueues(tx, each(games, func(game int64) queueRow { return queueRow{Webhook: webhook, Game: game, DueAt: now} }), true)
}

// Enqueued is signalled when this instance adds to the outbox.
func (s *Store) Enqueued() <-chan struct{} { return s.enqueued }

func (s *Store) signalOutbox() {
	select {
	case s.enqueued <- struct{}{}:
	default:
	}
}
