package handlers

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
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
	read := func() (referee.Result, error) { return s.referee.Events(ctx, r.ID, after, min(limit, fewEvents)) }
	result, err := read()
	wait := wire.Value(r.Params.Wait)
	if err == nil && len(result.Events) == 0 && wait > 0 && !middleware.InfoOf(ctx).IsHead() {
		result, err = s.poll(ctx, r.ID, time.Duration(wait)*time.Second, read)
	}
	if err != nil {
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
			if err := addItems(reply, wire.Events(page.Events, page.Accounts)); err != nil {
				return err
			}
			return reply.endPage()
		}
		reply.beginList()
		if err := add(result); err != nil {
			return err
		}
		if err := s.eachEventPage(ctx, game, alreadyRead, last, add); err != nil {
			return err
		}
		reply.endList(nextCursor)
		return nil
	}}, nil
}

// poll reads until there are events, the time is up or the server stops.
func (s *Server) poll(ctx context.Context, id string, wait time.Duration, read func() (referee.Result, error)) (referee.Result, error) {
	info := middleware.InfoOf(ctx)
	done, err := s.guard.KeepOpen(ctx, middleware.LongPoll)
	if err != nil {
		return referee.Result{}, err
	}
	defer done()
	// The server's own write timeout is shorter than the longest wait.
	if err := http.NewResponseController(info.Echo.Response()).SetWriteDeadline(time.Now().Add(wait + writeTimeout)); err != nil {
		return referee.Result{}, err
	}
	watch, timeUp := s.referee.Watch(id), time.After(wait)
	defer watch.Stop()
	for {
		result, err := read()
		if err != nil || len(result.Events) > 0 {
			return result, err
		}
		select {
		case <-watch.Changed:
		case <-timeUp:
			return result, nil
		case <-s.closing:
			return result, nil
		case <-ctx.Done():
			return result, ctx.Err()
		}
	}
}
