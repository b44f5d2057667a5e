package handlers

import (
	"context"
	"net/http"
	"time"

	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/live"
	"example.com/pig/internal/wire"
)

// longPoll calls read with no watch. If that finds nothing, it starts one and calls read after each change, for up to so many seconds.
func (s *Server) longPoll(ctx context.Context, seconds *int, startWatch func() *live.Watch, read func(*live.Watch) (found bool, err error)) error {
	info, wait := middleware.InfoOf(ctx), time.Duration(wire.Value(seconds))*time.Second
	if found, err := read(nil); found || err != nil || wait == 0 || info.IsHead() {
		return err
	}
	done, err := s.Guard.KeepOpen(ctx, middleware.LongPoll)
	if err != nil {
		return err
	}
	defer done()
	// The server's own write timeout is shorter than the longest wait.
	if err := http.NewResponseController(info.Echo.Response()).SetWriteDeadline(time.Now().Add(wait + writeTimeout)); err != nil {
		return err
	}
	watch := startWatch()
	return s.Live.Poll(ctx, watch, wait, func() (bool, error) { return read(watch) })
}

// eventStream is a reply of server-sent events. They go on after the handler has returned.
type eventStream struct {
	server *Server
	ctx    context.Context
	watch  *live.Watch
	// catchUp gives what is called after each change.
	catchUp func(conn *middleware.Conn) live.CatchUp
	// open, if set, counts it while it lasts.
	open interface {
		Inc()
		Dec()
	}
}

func (st eventStream) VisitStreamEventsResponse(w http.ResponseWriter) error  { return st.visit(w) }
func (st eventStream) VisitStreamChangesResponse(w http.ResponseWriter) error { return st.visit(w) }

func (st eventStream) visit(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-cache, no-transform")
	w.Header().Set("X-Accel-Buffering", "no")
	if middleware.InfoOf(st.ctx).IsHead() {
		st.watch.Stop()
		return nil
	}
	conn, err := st.server.Guard.TakeOver(st.ctx, w)
	if err != nil {
		st.watch.Stop()
		return err
	}
	st.ctx = nil // or the stream would keep the whole request in memory
	st.server.Live.Go(func() {
		defer st.watch.Stop()
		conn.Close(jobs.Recover(func() error { return st.run(conn) }))
	})
	return nil
}

func (st eventStream) run(conn *middleware.Conn) error {
	if st.open != nil {
		st.open.Inc()
		defer st.open.Dec()
	}
	if err := sendNow(conn, []byte("retry: 1000\n\n")); err != nil {
		return err
	}
	beat := func() (time.Duration, error) {
		if silence := time.Since(conn.SentAt); silence < live.Heartbeat {
			return live.Heartbeat - silence, nil
		}
		return live.Heartbeat, sendNow(conn, []byte(": heartbeat\n\n"))
	}
	return st.server.Live.Stream(conn.Context, st.watch, st.catchUp(conn), beat)
}

// sendNow sends a stream's text, if there is any, and lets other costly requests take a turn.
func sendNow(conn *middleware.Conn, text []byte) error {
	if len(text) == 0 {
		return nil
	}
	if err := conn.Send(text, writeTimeout); err != nil {
		return err
	}
	return middleware.Yield(conn.Context)
}
