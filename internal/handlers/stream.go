package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

const (
	heartbeat = 15 * time.Second
	// undoGrace keeps a live stream open after a win that may yet be undone as a slip of the finger.
	undoGrace = 3 * time.Second
)

// StreamEvents sends a game's events as they happen.
func (s *Server) StreamEvents(ctx context.Context, r api.StreamEventsRequestObject) (api.StreamEventsResponseObject, error) {
	// A browser that reconnects repeats its first URL, so the header wins.
	after := valueOr(r.Params.LastEventID, wire.Value(r.Params.After))
	result, err := s.referee.Game(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	if result.Game.Status.Over() && after >= result.Game.Version {
		return api.StreamEvents204Response{}, nil
	}
	return &stream{server: s, ctx: ctx, gameID: r.ID, after: after}, nil
}

// stream is a cursor over the log. It writes the response itself, since the
// generated one cannot set a deadline for each write.
type stream struct {
	server *Server
	ctx    context.Context
	gameID string
	after  int
}

func (st *stream) VisitStreamEventsResponse(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-cache, no-transform")
	w.Header().Set("X-Accel-Buffering", "no")
	if middleware.InfoOf(st.ctx).IsHead() {
		return nil
	}
	done, err := st.server.guard.KeepOpen(st.ctx, middleware.Stream)
	if err != nil {
		return err
	}
	defer done()
	watch := st.server.referee.Watch(st.gameID)
	defer watch.Stop()

	// From here on a failure can only end the stream. The client reconnects, and is told then.
	if sendNow(w, []byte("retry: 1000\n\n")) == nil {
		st.follow(w, watch)
	}
	return nil
}

func (st *stream) follow(w http.ResponseWriter, watch referee.Watch) {
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var graceOver <-chan time.Time
	for live := false; ; live = true {
		game, err := st.catchUp(w)
		switch {
		case err != nil:
			return
		case !game.Status.Over():
			graceOver = nil
		case !live || game.CanUndo() != nil:
			return
		case graceOver == nil:
			graceOver = time.After(undoGrace)
		}
		select {
		case <-watch.Changed:
		case <-beat.C:
			if sendNow(w, []byte(": heartbeat\n\n")) != nil {
				return
			}
		case <-graceOver:
			return
		case <-st.server.closing:
			return
		case <-st.ctx.Done():
			return
		}
	}
}

// catchUp sends all that the log has after the cursor, and gives the game that it leads to.
func (st *stream) catchUp(w http.ResponseWriter) (*domain.Game, error) {
	send := func(page referee.Result) error { return st.send(w, page) }
	first, err := st.server.referee.Events(st.ctx, st.gameID, st.after, fewEvents)
	if err != nil || len(first.Events) == 0 {
		return first.Game, err
	}
	game := first.Game
	if err := send(first); err != nil || st.after == game.Version {
		return game, err
	}
	if err := st.server.guard.Admit(st.ctx, eventsCost(game, game.Version-st.after)); err != nil {
		return nil, err
	}
	defer middleware.InfoOf(st.ctx).LeaveGate()
	return game, st.server.eachEventPage(st.ctx, game, st.after, game.Version, send)
}

func (st *stream) send(w http.ResponseWriter, page referee.Result) error {
	var text []byte
	for i := range page.Events {
		data, err := json.Marshal(wire.Event(&page.Events[i], page.Accounts))
		if err != nil {
			return err
		}
		st.after = page.Events[i].Version
		text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", st.after, data)
	}
	if err := sendNow(w, text); err != nil {
		return err
	}
	return middleware.Yield(st.ctx)
}

func sendNow(w http.ResponseWriter, text []byte) error {
	if err := writeInTime(w, text); err != nil {
		return err
	}
	control := http.NewResponseController(w)
	if err := control.Flush(); err != nil {
		return err
	}
	// The end of the response is a write too, and may come at any time before the next heartbeat.
	return control.SetWriteDeadline(time.Now().Add(heartbeat + writeTimeout))
}
