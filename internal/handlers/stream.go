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
	watch := s.Live.WatchGame(r.ID)
	// A new watch has been told of nothing, so this reads the log.
	first, err := s.Live.MovesAfter(ctx, watch, r.ID, view.Place{History: wire.Value(r.Params.History), Version: after}, fewEvents)
	if err != nil {
		watch.Stop()
		return nil, err
	}
	game := first[0].Game
	if game.Status.Over() && after == game.Version {
		watch.Stop()
		return api.StreamEvents204Response{}, nil
	}
	return eventStream{server: s, ctx: ctx, watch: watch, reader: func(conn sseConn) live.Reader {
		return &gameStream{sseConn: conn, server: s, watch: watch, gameID: game.ID, after: first[0].PlaceAt(after), first: first}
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
	// first is what was read before the stream began, until it has been sent.
	first []*live.Move
}

func (st *gameStream) CatchUp() (time.Duration, error) {
	if err := st.sendOnFrom(st.first); err != nil {
		return 0, err
	}
	st.first = nil
	moves, err := st.server.Live.MovesAfter(st.Context, st.watch, st.gameID, st.after, fewEvents)
	if err != nil {
		return 0, err
	}
	if err := st.sendOnFrom(moves); err != nil {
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

// sendOnFrom sends some moves, and any more events that their game had then. Those wait their turn at the gate.
func (st *gameStream) sendOnFrom(moves []*live.Move) error {
	if len(moves) == 0 {
		return nil
	}
	ctx := st.Context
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
