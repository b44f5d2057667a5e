package repo

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
)

// operatorKey owns the operator's webhooks, which get the events of all games.
const operatorKey = 0

// rowsAtOnce is the most deliveries that a step writes one by one. A step that
// owes more writes one run for each webhook, so its cost is never events × webhooks.
const rowsAtOnce = 64

// projectOutbox writes what each step owes to each webhook that wants its events.
func projectOutbox(t *transaction) error {
	steps := t.steps
	audiences := each(steps, func(step *Step) []int64 { return append(each(domain.Audience(step.States()), keyOf), operatorKey) })
	hooks, err := t.enabledWebhooks(slices.Concat(audiences...))
	if err != nil || len(hooks) == 0 {
		return err
	}
	var (
		deliveries []deliveryRow
		queues     []queueRow
	)
	for i, step := range steps {
		var listeners []*webhookRow
		for _, owner := range audiences[i] {
			listeners = append(listeners, hooks[owner]...)
		}
		owed := step.singleDeliveries
		if len(step.Events)*len(listeners) > rowsAtOnce {
			owed = step.runs()
		}
		if step.After == nil {
			owed = step.deletionNotice(t.store.now())
		}
		for _, hook := range listeners {
			rows := owed(hook)
			for i := range rows {
				rows[i].Trace, rows[i].Epoch = step.traceparent, step.Game().Epoch
			}
			if len(rows) > 0 {
				deliveries = append(deliveries, rows...)
				queues = append(queues, hook.queueOf(rows[0].Game, rows[0].StoredAt))
			}
		}
	}
	if len(queues) == 0 {
		return nil
	}
	t.afterwards = append(t.afterwards, func() { t.store.outbox.signal(queues...) })
	if err := insert(t.tx, deliveries); err != nil {
		return err
	}
	return addQueues(t.tx, queues)
}

// enabledWebhooks gives the owners' webhooks that are switched on, by owner.
func (t *transaction) enabledWebhooks(owners []int64) (map[int64][]*webhookRow, error) {
	if len(owners) == 0 {
		return nil, nil
	}
	slices.Sort(owners)
	var rows []*webhookRow
	err := t.tx.Select("id, owner, types, not_before").Where("enabled AND ?", t.store.db.In("owner", slices.Compact(owners))).Find(&rows).Error
	byOwner := map[int64][]*webhookRow{}
	for _, row := range rows {
		byOwner[row.Owner] = append(byOwner[row.Owner], row)
	}
	return byOwner, err
}

// singleDeliveries gives a row for each of the step's events that a webhook wants.
func (step *Step) singleDeliveries(hook *webhookRow) (rows []deliveryRow) {
	types := strings.Fields(hook.Types)
	for i := range step.Events {
		if domain.Wants(types, step.Events[i].Type) {
			rows = append(rows, newDeliveryRow(hook.ID, &step.Events[i]))
		}
	}
	return rows
}

// deletionNotice gives a function that makes the one delivery which tells a webhook that the step's game is gone.
func (step *Step) deletionNotice(now time.Time) func(hook *webhookRow) []deliveryRow {
	notice := domain.Event{GameID: step.Before.ID, Version: step.Before.Version + 1, Type: domain.GameDeleted, At: now}
	return func(hook *webhookRow) []deliveryRow {
		if !domain.Wants(strings.Fields(hook.Types), notice.Type) {
			return nil
		}
		return []deliveryRow{newDeliveryRow(hook.ID, &notice)}
	}
}

// runs gives a function that makes one row of all that a webhook wants of the step. It reads the events only once.
func (step *Step) runs() func(hook *webhookRow) []deliveryRow {
	type stretch struct {
		first, last *domain.Event
		events      int
	}
	byType := map[domain.EventType]*stretch{}
	for i := range step.Events {
		e := &step.Events[i]
		if byType[e.Type] == nil {
			byType[e.Type] = &stretch{first: e}
		}
		byType[e.Type].last = e
		byType[e.Type].events++
	}
	return func(hook *webhookRow) []deliveryRow {
		types := strings.Fields(hook.Types)
		wanted := slices.DeleteFunc(slices.Collect(maps.Values(byType)), func(s *stretch) bool { return !domain.Wants(types, s.first.Type) })
		if len(wanted) == 0 {
			return nil
		}
		first := slices.MinFunc(wanted, func(a, b *stretch) int { return cmp.Compare(a.first.Version, b.first.Version) }).first
		last := slices.MaxFunc(wanted, func(a, b *stretch) int { return cmp.Compare(a.last.Version, b.last.Version) }).last
		row := newDeliveryRow(hook.ID, last)
		if first != last {
			row.Type, row.FirstVersion, row.Events = hook.Types, first.Version, 0
			for _, s := range wanted {
				row.Events += s.events
			}
		}
		return []deliveryRow{row}
	}
}

// outboxSignals wakes the senders when this instance has made a queue due.
type outboxSignals struct{ players, operator chan struct{} }

func newOutboxSignals() outboxSignals {
	return outboxSignals{players: make(chan struct{}, 1), operator: make(chan struct{}, 1)}
}

func (o outboxSignals) of(forOperator bool) chan struct{} {
	if forOperator {
		return o.operator
	}
	return o.players
}

func (o outboxSignals) signal(queues ...queueRow) {
	for _, queue := range queues {
		jobs.Signal(o.of(queue.ForOperator))
	}
}

// Enqueued is signalled when this instance has added to the outbox of the operator, or of any player.
func (s Webhooks) Enqueued(forOperator bool) <-chan struct{} { return s.outbox.of(forOperator) }
