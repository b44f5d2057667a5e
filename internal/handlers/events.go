package handlers

import (
	"context"
	"strconv"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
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
			return nil, domain.InvalidField("cursor", "This cursor is not one of ours. Pass the next_cursor of the page before, unchanged.")
		}
		after = version
	}
	limit := valueOr(r.Params.Limit, defaultEventPage)
	var result referee.Result
	place := referee.Place{History: wire.Value(r.Params.History), Version: after}
	read := func() (found bool, err error) {
		result, err = s.referee.Events(ctx, r.ID, place, min(limit, fewEvents))
		place = result.PlaceAt(after) // so that a restore during the wait ends it
		return len(result.Events) > 0, err
	}
	watch := func() referee.Watch { return s.referee.Watch(r.ID) }
	if err := s.longPoll(ctx, r.Params.Wait, watch, read); err != nil {
		return nil, err
	}
	game, alreadyRead := result.Game, after+len(result.Events)
	last := min(after+limit, game.Version)
	if alreadyRead < last {
		if err := s.guard.Admit(ctx, eventsCost(game, last-alreadyRead)); err != nil {
			return nil, err
		}
	}
	nextCursor := ""
	if last < game.Version {
		nextCursor = strconv.Itoa(last)
	}
	return paged{ctx: ctx, write: func(reply *pagedReply) error {
		add := func(page referee.Result) error {
			if err := addItems(reply, wire.Events(page.Game, page.Events, page.Accounts)); err != nil {
				return err
			}
			return reply.endPage()
		}
		reply.beginList()
		if err := add(result); err != nil {
			return err
		}
		if err := s.eachEventPage(ctx, result, alreadyRead, last, add); err != nil {
			return err
		}
		reply.endList(nextCursor)
		return nil
	}}, nil
}
