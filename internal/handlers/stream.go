package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

// undoGrace keeps a live stream open after a win that may yet be undone as a slip of the finger.
const undoGrace = 3 * time.Second

// StreamEvents sends a game's events as they happen.
func (s *Server) StreamEvents(ctx context.Context, r api.StreamEventsRequestObject) (api.StreamEventsResponseObject, error) {
	// A browser that reconnects repeats its first URL, so the header wins.
	after := valueOr(r.Params.LastEventID, wire.Value(r.Params.After))
	result, err := s.referee.Events(ctx, r.ID, referee.Place{History: wire.Value(r.Params.History), Version: after}, 0)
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
	after  referee.Place
}

func (st *stream) VisitStreamEventsResponse(w http.ResponseWriter) error {
	var (
		live      bool
		graceOver <-chan time.Time
	)
	watch := func() referee.Watch { return st.server.referee.Watch(st.gameID) }
	return st.server.serveStream(st.ctx, w, watch, func() (<-chan time.Time, error) {
		game, err := st.catchUp(w)
		switch {
		case err != nil:
			return nil, err
		case !game.Status.Over():
			graceOver = nil
		case !live || game.CanUndo() != nil:
			return nil, io.EOF
		case graceOver == nil:
			graceOver = time.After(undoGrace)
		}
		live = true
		return graceOver, nil
	})
}

// catchUp sends all that the log has after the cursor, and gives the game that it leads to.
func (st *stream) catchUp(w http.ResponseWriter) (*domain.Game, error) {
	send := func(page referee.Result) error { return st.send(w, page) }
	first, err := st.server.referee.Events(st.ctx, st.gameID, st.after, fewEvents)
	if err != nil || len(first.Events) == 0 {
		return first.Game, err
	}
	game := first.Game
	if err := send(first); err != nil || st.after.Version == game.Version {
		return game, err
	}
	if err := st.server.guard.Admit(st.ctx, eventsCost(game, game.Version-st.after.Version)); err != nil {
		return nil, err
	}
	defer middleware.InfoOf(st.ctx).LeaveGate()
	return game, st.server.eachEventPage(st.ctx, first, st.after.Version, game.Version, send)
}

func (st *stream) send(w http.ResponseWriter, page referee.Result) error {
	var text []byte
	for i := range page.Events {
		data, err := json.Marshal(wire.Event(page.Game, &page.Events[i], page.Accounts))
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
