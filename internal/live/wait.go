package live

import (
	"context"
	"io"
	"time"

	"example.com/pig/internal/domain"
)

// Heartbeat is how long a stream is silent before it says that it is alive.
const Heartbeat = 15 * time.Second

// Close ends every stream and long poll, which would otherwise hold up a stop, and waits for the streams.
func (h *Hub) Close() {
	h.closeMu.Lock()
	if !h.isClosed() {
		close(h.closing)
	}
	h.closeMu.Unlock()
	h.streams.Wait()
}

func (h *Hub) isClosed() bool {
	select {
	case <-h.closing:
		return true
	default:
		return false
	}
}

// Go runs a stream that outlives its request's handler. Once the hub is closed it runs it at once, to its quick end.
func (h *Hub) Go(stream func()) {
	h.closeMu.Lock()
	isClosed := h.isClosed()
	if !isClosed {
		h.streams.Go(stream)
	}
	h.closeMu.Unlock()
	if isClosed {
		stream()
	}
}

// Poll calls read now and after each change, until it finds something or the time is up. It stops the watch.
func (h *Hub) Poll(ctx context.Context, watch *Watch, wait time.Duration, read func() (found bool, err error)) error {
	defer watch.Stop()
	timeUp := time.After(wait)
	for {
		if found, err := read(); found || err != nil {
			return err
		}
		select {
		case <-watch.Changed:
		case <-timeUp:
			_, err := read()
			return err
		case <-h.closing:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// CatchUp sends all that a stream's reader does not have yet. It may give a timer at which the stream is to end.
type CatchUp func() (endAt <-chan time.Time, err error)

// Stream calls catchUp now and after each change, until it fails. It also calls beat, which gives how soon to call it again.
func (h *Hub) Stream(ctx context.Context, watch *Watch, catchUp CatchUp, beat func() (time.Duration, error)) error {
	beatAt := time.NewTimer(Heartbeat)
	defer beatAt.Stop()
	endAt, err := catchUp()
	for err == nil {
		select {
		case <-watch.Changed:
			endAt, err = catchUp()
		case <-beatAt.C:
			var next time.Duration
			next, err = beat()
			beatAt.Reset(next)
		case <-endAt:
			return nil
		case <-h.closing:
			return nil
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

// undoGrace keeps a stream open after a win that may yet be undone as a slip of the finger.
const undoGrace = 3 * time.Second

// UntilOver makes the stream of a game end with the game. Send sends the events that are new, and gives the game
// after them, or nil if there are none and it has not looked.
func UntilOver(send func() (*domain.Game, error)) CatchUp {
	var (
		sawItLive bool
		graceOver <-chan time.Time
	)
	return func() (<-chan time.Time, error) {
		game, err := send()
		switch {
		case err != nil:
			return nil, err
		case game == nil:
		case !game.Status.Over():
			graceOver = nil
		case !sawItLive || game.CanUndo() != nil:
			return nil, io.EOF
		case graceOver == nil:
			graceOver = time.After(undoGrace)
		}
		sawItLive = true
		return graceOver, nil
	}
}
