package webhook

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// payload gives a delivery's event as a page of the log would show it now.
func (w *Webhooks) payload(ctx context.Context, hook *domain.Webhook, delivery *domain.Delivery) ([]byte, error) {
	if delivery.Type.IsNotice() {
		return w.notice(ctx, delivery)
	}
	if delivery.Type == domain.ResultChanged {
		return w.result(ctx, hook, delivery)
	}
	if delivery.Type == domain.GameDeleted {
		return w.deletion(ctx, hook, delivery)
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
	shown, events := people.Conceal(&game.Game, events)
	if slices.ContainsFunc(game.Strangers, game.HidesTextFrom) {
		owner, err := w.store.Webhooks.OwnerOf(ctx, hook.ID)
		if err != nil {
			return nil, err
		}
		shown, events = game.ShownTo(owner, events)
	}
	event := wire.InLeague(wire.Event(&game.Game, &events[0], people), &game.Setup)
	event.ExternalID = cmp.Or(event.ExternalID, wire.Optional(shown.ExternalID))
	return json.Marshal(event)
}

// deletion gives the last event of a game, which is in no log.
func (w *Webhooks) deletion(ctx context.Context, hook *domain.Webhook, delivery *domain.Delivery) ([]byte, error) {
	owner, err := w.store.Webhooks.OwnerOf(ctx, hook.ID)
	if err != nil {
		return nil, err
	}
	deleted := domain.Event{GameID: delivery.GameID, Version: delivery.Version, Type: delivery.Type, At: delivery.CreatedAt}
	event := wire.Event(&domain.Game{}, &deleted, domain.People{})
	gone, err := w.removal(ctx, owner, delivery.GameID)
	if err != nil {
		return nil, err
	}
	event.Reason, event.ExternalID = wire.Optional(string(gone.Reason)), wire.Optional(gone.ExternalID)
	place := domain.Setup{LeagueID: gone.LeagueID, LeagueRound: gone.LeagueRound, LeagueTable: gone.LeagueTable}
	return json.Marshal(wire.InLeague(event, &place))
}

// notice gives a report as it is now, and only its id if it has gone with an account since.
func (w *Webhooks) notice(ctx context.Context, delivery *domain.Delivery) ([]byte, error) {
	notice := wire.Notice(delivery)
	if delivery.Type == domain.ReportMade {
		report, err := w.store.Reports.Report(ctx, delivery.GameID)
		switch {
		case err == nil:
			notice.PlayerID, notice.Report = &report.AccountID, new(wire.ReportRecord(report))
		case domain.CodeOf(err) != domain.NotFound:
			return nil, err
		}
	}
	return json.Marshal(notice)
}
