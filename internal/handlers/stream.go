package handlers

import (
	"context"
	"fmt"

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
	st := &gameStream{server: s, watch: s.Live.WatchGame(r.ID), gameID: r.ID, after: result.PlaceAt(after)}
	catchUp := func(conn *middleware.Conn) live.CatchUp {
		return live.UntilOver(func() (*domain.Game, error) { return st.catchUp(conn) })
	}
	return eventStream{server: s, ctx: ctx, watch: st.watch, catchUp: catchUp}, nil
}

// gameStream is a cursor over a game's log.
type gameStream struct {
	server *Server
	watch  *live.Watch
	gameID string
	after  view.Place
}

// catchUp sends all that the log has after the cursor, and gives the game that it leads to.
func (st *gameStream) catchUp(conn *middleware.Conn) (*domain.Game, error) {
	ctx := conn.Context
	moves, err := st.server.Live.MovesAfter(ctx, st.watch, st.gameID, st.after, fewEvents)
	if err != nil || len(moves) == 0 {
		return nil, err
	}
	last := moves[len(moves)-1].Result
	if err := st.send(conn, moves...); err != nil || st.after.Version == last.Game.Version {
		return last.Game, err
	}
	return last.Game, st.server.Guard.During(ctx, eventsCost(last.Game, last.Game.Version-st.after.Version), func() error {
		return st.server.View.EachEventPage(ctx, last, st.after.Version, last.Game.Version, func(page view.Result) error {
			return st.send(conn, &live.Move{Result: page})
		})
	})
}

func (st *gameStream) send(conn *middleware.Conn, moves ...*live.Move) error {
	var text []byte
	for _, move := range moves {
		events, err := move.Encoded(playerID(conn.Context))
		if err != nil {
			return err
		}
		for i, event := range events {
			st.after.Version = move.Events[i].Version
			text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", st.after.Version, event)
		}
	}
	return sendNow(conn, text)
}
