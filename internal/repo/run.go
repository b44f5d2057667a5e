package repo

import (
	"context"
	"errors"
	"strings"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// A run is a row of deliveries that stands for many: all that one long change,
// such as an import, owes a webhook. It is a cursor over the game's log. The
// sender splits single deliveries off its front as it gets to them, and the
// delivery log reads the rest from the game's log, as if each had a row.

const (
	// splitAtOnce is how many deliveries are split off a run at a time.
	splitAtOnce = 8
	// runPage is how many events of a run are read at a time.
	runPage = eventsPerMove
)

func (row *deliveryRow) isRun() bool { return row.FirstVersion != 0 }

// partsOfRun gives the deliveries of a run among the events after one version and up to another, oldest first.
func (s *core) partsOfRun(ctx context.Context, run *deliveryRow, after, upTo int) ([]deliveryRow, error) {
	after, upTo = max(after, run.FirstVersion-1), min(upTo, run.Version)
	events, err := s.readEvents(ctx, run.GameID, s.db.Epoch(), after, upTo)
	if errors.Is(err, stored.ErrDamaged) {
		err = errNoGame // nothing more can be sent of it
	}
	if err != nil {
		return nil, err
	}
	types := strings.Fields(run.Type)
	var parts []deliveryRow
	for i := range events {
		if domain.Wants(types, events[i].Type) {
			part := newDeliveryRow(run.Webhook, &events[i])
			part.StoredAt, part.Trace, part.Epoch = run.StoredAt, run.Trace, run.Epoch
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// splitRun gives the rows that replace a run: its first deliveries, and what is left of it if anything is.
func (s *core) splitRun(ctx context.Context, run deliveryRow) ([]deliveryRow, error) {
	// One more than is split off shows where the rest begins.
	var parts []deliveryRow
	for after := run.FirstVersion - 1; after < run.Version && len(parts) <= splitAtOnce; after += runPage {
		more, err := s.partsOfRun(ctx, &run, after, after+runPage)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	if len(parts) <= splitAtOnce {
		return parts, nil // the last of them has the run's key, and so takes its place
	}
	run.FirstVersion = parts[splitAtOnce].Version
	run.Events -= splitAtOnce
	return append(parts[:splitAtOnce], run), nil
}
