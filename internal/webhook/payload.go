package webhook

import (
	"context"
	"encoding/json"
	"fmt"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// payload gives a delivery's event as a page of the log would show it now.
func (w *Webhooks) payload(ctx context.Context, delivery *domain.Delivery) ([]byte, error) {
	if delivery.Type == domain.GameDeleted {
		notice := domain.Event{GameID: delivery.GameID, Version: delivery.Version, Type: delivery.Type, At: delivery.CreatedAt}
		return json.Marshal(wire.Event(&domain.Game{}, &notice, domain.People{}))
	}
	game, err := w.store.Games.Get(ctx, delivery.GameID)
	if err != nil {
		return nil, err
	}
	events, err := w.store.Games.Events(ctx, game, delivery.Version-1, delivery.Version)
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return nil, fmt.Errorf("game %s has no event %d", delivery.GameID, delivery.Version)
	}
	people, err := w.store.Accounts.PeopleIn(ctx, events, game)
	if err != nil {
		return nil, err
	}
	_, events = people.Conceal(&game.Game, events)
	return json.Marshal(wire.Event(&game.Game, &events[0], people))
}
