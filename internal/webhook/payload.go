package webhook

import (
	"context"
	"encoding/json"
	"fmt"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/wire"
)

// readAhead is how many events a sender reads at a time, since the next delivery is nearly always the next event.
const readAhead = 32

// payloads gives the bodies of one game's deliveries.
type payloads struct {
	store  Stores
	game   *repo.Game
	events []domain.Event
}

// of gives a delivery's event as a page of the log would show it now.
func (p *payloads) of(ctx context.Context, delivery *domain.Delivery) ([]byte, error) {
	if delivery.Type == domain.GameDeleted {
		notice := domain.Event{GameID: delivery.GameID, Version: delivery.Version, Type: delivery.Type, At: delivery.CreatedAt}
		return json.Marshal(wire.Event(&domain.Game{}, &notice, domain.People{}))
	}
	if !p.has(delivery.Version) {
		if err := p.read(ctx, delivery); err != nil {
			return nil, err
		}
	}
	place := delivery.Version - p.events[0].Version
	event := p.events[place : place+1]
	people, err := p.store.Accounts.PeopleIn(ctx, event, p.game)
	if err != nil {
		return nil, err
	}
	_, event = people.Conceal(&p.game.Game, event)
	return json.Marshal(wire.Event(&p.game.Game, &event[0], people))
}

func (p *payloads) has(version int) bool {
	return len(p.events) > 0 && version >= p.events[0].Version && version <= p.events[len(p.events)-1].Version
}

func (p *payloads) read(ctx context.Context, delivery *domain.Delivery) (err error) {
	p.game, err = p.store.Games.Get(ctx, delivery.GameID)
	if err != nil {
		return err
	}
	p.events, err = p.store.Games.Events(ctx, p.game, delivery.Version-1, delivery.Version-1+readAhead)
	if err == nil && len(p.events) == 0 {
		return fmt.Errorf("game %s has no event %d", delivery.GameID, delivery.Version)
	}
	return err
}
