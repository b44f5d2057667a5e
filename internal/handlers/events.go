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
	// writePatience is how long a reader may stall on one write before it is dropped.
	writePatience = 10 * time.Second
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
	read := func() (referee.Result, error) {
		return s.referee.Events(ctx, r.ID, after, valueOr(r.Params.Limit, defaultEventPage))
	}
	result, err := read()
	wait := wire.Value(r.Params.Wait)
	if err == nil && len(result.Events) == 0 && wait > 0 && !middleware.InfoOf(ctx).IsHead() {
		result, err = s.poll(ctx, r.ID, time.Duration(wait)*time.Second, read)
	}
	if err != nil {
		return nil, err
	}
	page := api.ListEvents200JSONResponse{Items: wire.Events(result.Events, result.Accounts)}
	if last := after + len(result.Events); last < result.Game.Version {
		page.NextCursor = new(strconv.Itoa(last))
	}
	return page, nil
}

// poll reads until there are events, the time is up or the server stops.
func (s *Server) poll(ctx context.Context, id string, wait time.Duration, read func() (referee.Result, error)) (referee.Result, error) {
	info := middleware.InfoOf(ctx)
	closeStream, err := s.guard.OpenStream(ctx)
	if err != nil {
		return referee.Result{}, err
	}
	defer closeStream()
	// The server's own write timeout is shorter than the longest wait.
	if err := http.NewResponseController(info.Echo.Response()).SetWriteDeadline(time.Now().Add(wait + writePatience)); err != nil {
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
