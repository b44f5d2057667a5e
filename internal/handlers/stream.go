package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/live"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// StreamEvents sends a game's events as they happen.
func (s *Server) StreamEvents(ctx context.Context, r api.StreamEventsRequestObject) (api.StreamEventsResponseObject, error) {
	// A browser that reconnects repeats its first URL, so the header wins.
	after := valueOr(r.Params.LastEventID, wire.Value(r.Params.After))
	result, err := s.View.Events(ctx, r.ID, view.Place{History: wire.Value(r.Params.History), Version: after}, 0)
	if err != nil {
		return nil, err
	}
	if result.Game.Status.Over() && after == result.Game.Version {
		return api.StreamEvents204Response{}, nil
	}
	return &stream{server: s, ctx: ctx, gameID: r.ID, after: result.PlaceAt(after)}, nil
}

// stream is a cursor over a game's log.
type stream struct {
	server *Server
	ctx    context.Context
	gameID string
	after  view.Place
}

func (st *stream) VisitStreamEventsResponse(w http.ResponseWriter) error {
	watch := func() live.Watch { return st.server.Live.WatchGame(st.gameID) }
	return st.server.serveStream(st.ctx, w, watch, live.UntilOver(func() (*domain.Game, error) { return st.catchUp(w) }))
}

// catchUp sends all that the log has after the cursor, and gives the game that it leads to.
func (st *stream) catchUp(w http.ResponseWriter) (*domain.Game, error) {
	send := func(page view.Result) error { return st.send(w, page) }
	first, err := st.server.View.Events(st.ctx, st.gameID, st.after, fewEvents)
	if err != nil || len(first.Events) == 0 {
		return first.Game, err
	}
	game := first.Game
	if err := send(first); err != nil || st.after.Version == game.Version {
		return game, err
	}
	return game, st.server.Guard.During(st.ctx, eventsCost(game, game.Version-st.after.Version), func() error {
		return st.server.View.EachEventPage(st.ctx, first, st.after.Version, game.Version, send)
	})
}

func (st *stream) send(w http.ResponseWriter, page view.Result) error {
	var text []byte
	for i := range page.Events {
		data, err := json.Marshal(wire.Event(page.Game, &page.Events[i], page.People))
		if err != nil {
			return err
		}
		st.after.Version = page.Events[i].Version
		text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", st.after.Version, data)
	}
	if err := sendNow(w, text); err != nil {
		return err
	}
	return middleware.Yield(st.ctx)
}
