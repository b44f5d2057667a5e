package repo

import (
	"cmp"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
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

// projectOutbox writes a delivery of each event to each webhook that wants it. A deleted game's deliveries go with it.
func projectOutbox(t *transaction) error {
	var steps []*Step
	for _, step := range t.steps {
		if step.After != nil {
			steps = append(steps, step)
		}
	}
	if len(steps) == 0 {
		return nil
	}
	audiences := each(steps, func(step *Step) []int64 { return append(each(domain.Audience(step.states()), keyOf), operatorKey) })
	owners := slices.Concat(audiences...)
	slices.Sort(owners)
	var hooks []webhookRow
	if err := t.tx.Select("id, owner, types").Where("enabled AND owner IN ?", slices.Compact(owners)).Find(&hooks).Error; err != nil {
		return err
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
			rows := step.deliveriesTo(&hook)
			if len(rows) > 0 {
				deliveries = append(deliveries, rows...)
				queues = append(queues, queueRow{Webhook: hook.ID, Game: step.key, DueAt: rows[0].StoredAt})
			}
		}
	}
	if len(queues) == 0 {
		return nil
	}
	t.afterwards = append(t.afterwards, t.store.signalOutbox)
	if err := insert(t.tx, deliveries); err != nil {
		return err
	}
	return saveQueues(t.tx, queues, false)
}

func (step *Step) deliveriesTo(hook *webhookRow) (rows []deliveryRow) {
	types := strings.Fields(hook.Types)
	for i := range step.Events {
		e := &step.Events[i]
		if domain.Wants(types, e.Type) {
			rows = append(rows, deliveryRow{
				Game: step.key, Webhook: hook.ID, Version: e.Version, GameID: e.GameID, Type: e.Type,
				Status: Pending, StoredAt: millis(e.At), NextTryAt: millis(e.At),
			})
		}
	}
	return rows
}

// saveQueues makes sure that queues exist. One that is backing off keeps its time, unless hurry is set.
func saveQueues(tx *gorm.DB, rows []queueRow, hurry bool) error {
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
	return saveQueues(tx, each(games, func(game int64) queueRow { return queueRow{Webhook: webhook, Game: game, DueAt: now} }), true)
}

// Enqueued is signalled when this instance adds to the outbox.
func (s *Store) Enqueued() <-chan struct{} { return s.enqueued }

func (s *Store) signalOutbox() {
	select {
	case s.enqueued <- struct{}{}:
	default:
	}
}
