package live

import (
	"context"
	"io"
	"time"

	"example.com/pig/internal/domain"
)

// Heartbeat is how often a stream that has nothing to send says that it is alive.
const Heartbeat = 15 * time.Second

// Close ends every stream and long poll, which would otherwise hold up a stop.
func (h *Hub) Close() { h.closeOnce.Do(func() { close(h.closing) }) }

// Poll calls read now and after each change, until it finds something or the time is up. It stops the watch.
func (h *Hub) Poll(ctx context.Context, watch Watch, wait time.Duration, read func() (found bool, err error)) error {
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

// Stream calls catchUp now and after each change, and beat in between, until one of them fails. It stops the watch.
func (h *Hub) Stream(ctx context.Context, watch Watch, catchUp CatchUp, beat func() error) error {
	defer watch.Stop()
	ticker := time.NewTicker(Heartbeat)
	defer ticker.Stop()
	endAt, err := catchUp()
	for err == nil {
		select {
		case <-watch.Changed:
			endAt, err = catchUp()
		case <-ticker.C:
			err = beat()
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

// UntilOver makes the stream of a game end with the game. Send sends the events that are new, and gives the game after them.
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
