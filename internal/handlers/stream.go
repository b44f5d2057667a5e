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
	// streamPage bounds what one stream holds in memory while it catches up.
	streamPage = 200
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
	closeStream, err := st.server.guard.OpenStream(st.ctx)
	if err != nil {
		return err
	}
	defer closeStream()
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
	for {
		result, err := st.server.referee.Events(st.ctx, st.gameID, st.after, streamPage)
		if err != nil || len(result.Events) == 0 {
			return result.Game, err
		}
		var text []byte
		for i := range result.Events {
			data, err := json.Marshal(wire.Event(&result.Events[i], result.Accounts))
			if err != nil {
				return nil, err
			}
			st.after = result.Events[i].Version
			text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", st.after, data)
		}
		if err := sendNow(w, text); err != nil || st.after == result.Game.Version {
			return result.Game, err
		}
	}
}

func sendNow(w http.ResponseWriter, text []byte) error {
	if _, err := (patientWriter{w}).Write(text); err != nil {
		return err
	}
	control := http.NewResponseController(w)
	if err := control.Flush(); err != nil {
		return err
	}
	// The end of the response is a write too, and may come at any time before the next heartbeat.
	return control.SetWriteDeadline(time.Now().Add(heartbeat + writePatience))
}

// patientWriter gives each write of a long response its own deadline.
type patientWriter struct{ http.ResponseWriter }

func (w patientWriter) Write(data []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writePatience)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(data)
}
