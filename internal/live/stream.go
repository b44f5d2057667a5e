package live

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
)

// Reader is the far end of a stream. Its methods are called one at a time, but for Hurry.
type Reader interface {
	// CatchUp sends all that the reader does not have yet. It gives how soon to call it again if nothing changes.
	CatchUp() (again time.Duration, err error)
	// Hurry ends a write that is held up.
	Hurry()
	// End is called last, with what CatchUp failed with, or [io.EOF].
	End(cause error)
}

// stream has no goroutine between changes. Thousands of those would each keep
// a stack, which costs more to store, to collect and to wake than the work does.
type stream struct {
	hub    *Hub
	reader Reader
	isOver func() bool
	// wakes counts those that have not been served. Whoever raises it from 0 starts a worker, and at the end it stays raised.
	wakes atomic.Int32
	timer *time.Timer
	// release undoes all that wakes it.
	release func()
}

// Stream has a reader catch up now and after each change, until that fails, ctx ends or the hub is closed. It returns at once.
func (h *Hub) Stream(ctx context.Context, watch *Watch, reader Reader) {
	h.closeMu.Lock()
	defer h.closeMu.Unlock()
	if h.closing.Err() != nil {
		watch.Stop()
		reader.End(io.EOF)
		return
	}
	h.streams.Add(1)
	s := &stream{hub: h, reader: reader, isOver: func() bool { return ctx.Err() != nil || h.closing.Err() != nil }}
	s.wakes.Store(1)
	s.timer = time.AfterFunc(time.Hour, s.wake)
	watch.setWake(s.wake)
	forgetReader := context.AfterFunc(ctx, s.wake)
	forgetHub := context.AfterFunc(h.closing, func() {
		reader.Hurry()
		s.wake()
	})
	s.release = func() {
		s.timer.Stop()
		watch.Stop()
		forgetReader()
		forgetHub()
	}
	h.startWorker(s)
}

// Close ends every stream and long poll, which would otherwise hold up a stop, and waits for the streams.
func (h *Hub) Close() {
	h.closeMu.Lock()
	h.close()
	h.closeMu.Unlock()
	h.streams.Wait()
}

func (s *stream) wake() {
	if s.wakes.Add(1) == 1 {
		s.hub.startWorker(s)
	}
}

// serve catches up until no wake is left, or the stream has ended.
func (s *stream) serve() {
	for wakes := s.wakes.Load(); wakes > 0; wakes = s.wakes.Add(-wakes) {
		if err := jobs.Recover(s.catchUp); err != nil {
			s.release()
			s.reader.End(err)
			s.hub.streams.Done()
			return
		}
	}
}

func (s *stream) catchUp() error {
	if s.isOver() {
		return io.EOF
	}
	again, err := s.reader.CatchUp()
	s.timer.Reset(again)
	return err
}

// idleWorkers is how many goroutines wait for a stream to serve. They are kept for their stacks, which have grown to the work.
const idleWorkers = 32

// startWorker never blocks, so a reader who is slow holds up no other.
func (h *Hub) startWorker(s *stream) {
	select {
	case h.woken <- s:
	default:
		go h.work(s)
	}
}

func (h *Hub) work(s *stream) {
	for s != nil {
		s.serve()
		s = nil
		if h.idle.Add(1) <= idleWorkers {
			select {
			case s = <-h.woken:
			case <-h.closing.Done():
			}
		}
		h.idle.Add(-1)
	}
}

// undoGrace keeps a stream open after a win that may yet be undone as a slip of the finger.
const undoGrace = 3 * time.Second

// Ending says when the stream of a game ends with the game. Its zero value is for a stream that has sent nothing.
type Ending struct {
	sawItLive bool
	// At is zero while the game goes on.
	At time.Time
}

// See takes the game as it is after the events that have been sent.
func (e *Ending) See(game *domain.Game) {
	switch {
	case !game.Status.Over():
		e.At = time.Time{}
	case !e.sawItLive || game.CanUndo() != nil:
		e.At = time.Now()
	case e.At.IsZero():
		e.At = time.Now().Add(undoGrace)
	}
	e.sawItLive = true
}
