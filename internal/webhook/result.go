package webhook

import (
	"context"
	"encoding/json"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// result gives a game whose result has changed as it is now, or else why it is gone.
func (w *Webhooks) result(ctx context.Context, hook *domain.Webhook, delivery *domain.Delivery) ([]byte, error) {
	owner, err := w.store.Webhooks.OwnerOf(ctx, hook.ID)
	if err != nil {
		return nil, err
	}
	message := wire.ResultChange(delivery)
	game, err := w.store.Games.Get(ctx, delivery.GameID)
	if domain.CodeOf(err) == domain.NotFound {
		message.Removed = new(true)
		gone, err := w.removal(ctx, owner, delivery.GameID)
		if err != nil {
			return nil, err
		}
		message.Reason, message.ExternalID = wire.Optional(string(gone.Reason)), wire.Optional(gone.ExternalID)
		return json.Marshal(message)
	}
	if err != nil {
		return nil, err
	}
	people, err := w.store.Accounts.PeopleIn(ctx, nil, game)
	if err != nil {
		return nil, err
	}
	view := wire.View{People: people, Viewer: owner, History: game.History()}
	view.Game, _ = people.Conceal(&game.Game, nil)
	if game.Status.Over() {
		view.Seeds = game.Seeds
	}
	shown := wire.Game(view)
	shown.You, shown.LeagueID = nil, wire.Optional(game.LeagueID) // as in a webhook's events
	message.Game, message.Version, message.ExternalID = &shown, shown.Version, shown.ExternalID
	return json.Marshal(message)
}

// removal gives what a webhook's owner is told of a game that is gone.
func (w *Webhooks) removal(ctx context.Context, owner, gameID string) (domain.Removal, error) {
	removals, err := w.store.Games.Removals(ctx, owner, []string{gameID})
	return removals[gameID], err
}
