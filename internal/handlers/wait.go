package handlers

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/live"
	"example.com/pig/internal/wire"
)

// longPoll calls read, and if that finds nothing goes on calling it after each change, for up to so many seconds.
func (s *Server) longPoll(ctx context.Context, seconds *int, startWatch func() live.Watch, read func() (found bool, err error)) error {
	info, wait := middleware.InfoOf(ctx), time.Duration(wire.Value(seconds))*time.Second
	if found, err := read(); found || err != nil || wait == 0 || info.IsHead() {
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
	return s.Live.Poll(ctx, startWatch(), wait, read)
}

// serveStream answers with server-sent events. It writes the response itself, since the generated code cannot set a
// deadline for each write.
func (s *Server) serveStream(ctx context.Context, w http.ResponseWriter, startWatch func() live.Watch, catchUp live.CatchUp) error {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-cache, no-transform")
	w.Header().Set("X-Accel-Buffering", "no")
	if middleware.InfoOf(ctx).IsHead() {
		return nil
	}
	done, err := s.Guard.KeepOpen(ctx, middleware.Stream)
	if err != nil {
		return err
	}
	defer done()

	// From here on a failure can only end the stream. The client reconnects, and is told then.
	err = sendNow(w, []byte("retry: 1000\n\n"))
	if err == nil {
		err = s.Live.Stream(ctx, startWatch(), catchUp, func() error { return sendNow(w, []byte(": heartbeat\n\n")) })
	}
	if code := domain.CodeOf(err); errors.Is(err, io.EOF) || ctx.Err() != nil || code != domain.Internal && code != domain.Unavailable {
		return nil // the game is over or gone, the client has left, or it is refused
	}
	return err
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
	return control.SetWriteDeadline(time.Now().Add(live.Heartbeat + writeTimeout))
}
