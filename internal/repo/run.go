package repo

import (
	"context"
	"strings"

	"example.com/pig/internal/domain"
)

// All that one change owes a webhook is one row of deliveries. If that is more than one
// event the row is a run: a cursor over the game's log. A delivery gets a row of its own when
// it is tried, and the delivery log reads the rest from the game's log, as if each had one.

// runPage is how many events of a run are read at a time.
const runPage = eventsPerMove

func (row *deliveryRow) isRun() bool { return row.FirstVersion != 0 }

// partsOfRun gives the deliveries of a run among the events after one version and up to another, oldest first.
func (s *core) partsOfRun(ctx context.Context, run *deliveryRow, after, upTo int) ([]deliveryRow, error) {
	after, upTo = max(after, run.FirstVersion-1), min(upTo, run.Version)
	var events []domain.Event
	game, err := s.loadGame(ctx, run.Game)
	if err == nil {
		events, err = Games{s}.Events(ctx, game, after, upTo)
	}
	if domain.CodeOf(err) == domain.GameDamaged {
		err = errNoGame // nothing more can be sent of it
	}
	if err != nil {
		return nil, err
	}
	types := strings.Fields(run.Type)
	var parts []deliveryRow
	for i := range events {
		if domain.Wants(types, events[i].Type) {
			part := *run
			part.Version, part.Type, part.FirstVersion, part.Events = events[i].Version, string(events[i].Type), 0, 1
			parts = append(parts, part)
		}
	}
	return parts, nil
}
