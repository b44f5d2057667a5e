package handlers

import (
	"context"
	"strconv"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/live"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

const (
	defaultEventPage = 1000
	// fewEvents is how many are read before the gate is asked. A watcher who is up to date seldom needs more.
	fewEvents = 8
)

// ListEvents gives a page of a game's log, and with wait it is a long poll.
func (s *Server) ListEvents(ctx context.Context, r api.ListEventsRequestObject) (api.ListEventsResponseObject, error) {
	after := wire.Value(r.Params.After)
	if cursor := wire.Value(r.Params.Cursor); cursor != "" {
		version, err := strconv.Atoi(cursor)
		if err != nil || version < 0 {
			return nil, domain.ErrBadCursor
		}
		after = version
	}
	limit := valueOr(r.Params.Limit, defaultEventPage)
	var result view.Result
	place := view.Place{History: wire.Value(r.Params.History), Version: after}
	read := func(watch *live.Watch) (found bool, err error) {
		moves, err := s.Live.MovesAfter(ctx, watch, r.ID, place, min(limit, fewEvents))
		if len(moves) == 0 {
			return false, err
		}
		result = moves[0].Result
		result.Events = result.Events[:min(limit, len(result.Events))]
		place = result.PlaceAt(after) // so that a restore during the wait ends it
		return len(result.Events) > 0, nil
	}
	watch := func() *live.Watch { return s.Live.WatchGame(r.ID) }
	if err := s.longPoll(ctx, r.Params.Wait, watch, read); err != nil {
		return nil, err
	}
	game, alreadyRead := result.Game, after+len(result.Events)
	last := min(after+limit, game.Version)
	if alreadyRead < last {
		if err := s.Guard.Admit(ctx, eventsCost(game, last-alreadyRead)); err != nil {
			return nil, err
		}
	}
	nextCursor := ""
	if last < game.Version {
		nextCursor = strconv.Itoa(last)
	}
	return paged{ctx: ctx, write: func(reply *pagedReply) error {
		add := addEvents(ctx, reply)
		reply.beginItems()
		if err := add(result); err != nil {
			return err
		}
		if err := s.View.EachEventPage(ctx, result, alreadyRead, last, add); err != nil {
			return err
		}
		reply.endItems(nextCursor)
		return nil
	}}, nil
}

// exportLogs adds the caller's games with their events. One that is deleted meanwhile has only those that were read by then.
func (s *Server) exportLogs(ctx context.Context, reply *pagedReply) error {
	filter := domain.GameFilter{AccountID: playerID(ctx), OldestFirst: true, Limit: defaultPage}
	return s.eachGameAsJSON(ctx, reply, filter, "events", func(result view.Result) error {
		err := s.View.EachEventPage(ctx, result, 0, result.Game.Version, addEvents(ctx, reply))
		if domain.CodeOf(err) == domain.NotFound {
			return nil
		}
		return err
	})
}

func addEvents(ctx context.Context, reply *pagedReply) func(page view.Result) error {
	return func(page view.Result) error {
		game, events := page.Game.ShownTo(playerID(ctx), page.Events)
		return addPage(reply, wire.Events(game, events, page.People))
	}
}
