package handlers

import (
	"context"
	"io"
	"time"

	"example.com/pig/api"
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
	watch := s.Live.WatchGame(r.ID)
	return eventStream{server: s, ctx: ctx, watch: watch, reader: func(conn sseConn) live.Reader {
		return &gameStream{sseConn: conn, server: s, watch: watch, gameID: result.Game.ID, after: result.PlaceAt(after)}
	}}, nil
}

// gameStream is a cursor over a game's log.
type gameStream struct {
	sseConn
	server *Server
	watch  *live.Watch
	gameID string
	after  view.Place
	ending live.Ending
}

func (st *gameStream) CatchUp() (time.Duration, error) {
	if err := st.sendNewEvents(); err != nil {
		return 0, err
	}
	if st.ending.At.IsZero() {
		return st.beat()
	}
	if left := time.Until(st.ending.At); left > 0 {
		return left, nil
	}
	return 0, io.EOF
}

// sendNewEvents sends all that the log has after the cursor. If that is much, the rest of it waits its turn at the gate.
func (st *gameStream) sendNewEvents() error {
	ctx := st.Context
	moves, err := st.server.Live.MovesAfter(ctx, st.watch, st.gameID, st.after, fewEvents)
	if err != nil || len(moves) == 0 {
		return err
	}
	last := moves[len(moves)-1].Result
	defer st.ending.See(last.Game)
	if err := st.send(moves...); err != nil || st.after.Version == last.Game.Version {
		return err
	}
	return st.server.Guard.During(ctx, eventsCost(last.Game, last.Game.Version-st.after.Version), func() error {
		return st.server.View.EachEventPage(ctx, last, st.after.Version, last.Game.Version, func(page view.Result) error {
			return st.send(&live.Move{Result: page})
		})
	})
}

func (st *gameStream) send(moves ...*live.Move) error {
	for _, move := range moves {
		events, err := move.Encoded(playerID(st.Context))
		if err != nil {
			return err
		}
		for i, event := range events {
			st.after.Version = move.Events[i].Version
			st.print("id: %d\ndata: %s\n\n", st.after.Version, event)
		}
	}
	return st.flush()
}
