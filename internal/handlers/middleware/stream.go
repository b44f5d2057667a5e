package middleware

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
)

// Conn is the connection of a stream, taken over from net/http. A request that stayed in its handler would
// keep some 60 KiB of buffers and stack for hours, and streams are most of what a busy service holds.
type Conn struct {
	// Context ends when the client leaves, or its token is revoked.
	Context context.Context //nolint:containedctx // it is the connection's lifetime
	// SentAt is the time of the last write.
	SentAt time.Time

	guard     *Guard
	info      *Info
	answer    answer
	unsent    *bytes.Buffer
	socket    net.Conn
	isChunked bool
	done      func()
}

// TakeOver sends the headers of a stream, and gives its connection, which outlives the handler and must be ended.
func (g *Guard) TakeOver(ctx context.Context, w http.ResponseWriter) (*Conn, error) {
	request := InfoOf(ctx)
	// Nothing of the request is kept but who made it.
	info := &Info{
		RequestID: request.RequestID, Operation: request.Operation, Account: request.Account,
		began: request.began, origin: request.origin, role: request.role, token: request.token,
	}
	own, end := context.WithCancelCause(context.WithValue(dbwait.Begin(context.Background()), infoKey{}, info))
	if request.end != nil {
		info.end = end
	}
	done, err := g.KeepOpen(own, Stream)
	if err != nil {
		end(nil)
		return nil, err
	}
	c := &Conn{Context: own, guard: g, info: info, isChunked: request.Echo.Request().ProtoAtLeast(1, 1)}
	c.done = func() {
		done()
		end(nil)
	}

	w.Header().Set("Connection", "close")
	w.WriteHeader(http.StatusOK)
	c.socket, _, err = http.NewResponseController(w).Hijack()
	if err != nil {
		c.done()
		return nil, err
	}
	info.visit, request.visit, request.isTakenOver = request.visit, nil, true
	c.answer = answerOf(request, "", nil)
	c.answer.Info = info
	go func() {
		defer end(nil)
		// A client has nothing more to send, so this returns when it leaves, or the connection is closed.
		_, _ = c.socket.Read(make([]byte, 1))
	}()
	return c, nil
}

var errNotTaken = errors.New("the client takes no more")

// sizeRoom is the room at the start of a buffer for its chunk's size, in hex, and a line's end.
const sizeRoom = 10

// Write adds to what the next [Conn.Send] sends. It never fails.
func (c *Conn) Write(text []byte) (int, error) {
	if c.unsent == nil {
		c.unsent = c.guard.open.buffer()
		c.unsent.Write(make([]byte, sizeRoom))
	}
	return c.unsent.Write(text)
}

// Send sends what has been written, if anything has, or fails when the time is up.
func (c *Conn) Send(within time.Duration) error {
	const largestKept = 64 << 10
	buffer := c.unsent
	if buffer == nil {
		return nil
	}
	c.unsent = nil
	text := buffer.Bytes()[sizeRoom:]
	if c.isChunked {
		size := strconv.FormatInt(int64(len(text)), 16) + "\r\n"
		buffer.WriteString("\r\n")
		text = buffer.Bytes()[sizeRoom-len(size):]
		copy(text, size)
	}
	err := c.send(text, within)
	if buffer.Cap() <= largestKept {
		buffer.Reset()
		c.guard.open.buffers.Put(buffer)
	}
	return err
}

func (c *Conn) send(text []byte, within time.Duration) error {
	c.SentAt = time.Now()
	write := func() error {
		if err := c.socket.SetWriteDeadline(c.SentAt.Add(within)); err != nil {
			return err
		}
		_, err := c.socket.Write(text)
		return err
	}
	if c.info.job.Send(len(text), write, c.cutOff) != nil {
		c.cutOff()
		return errNotTaken
	}
	return nil
}

// lastWords is how long the end of a stream may take to write.
const lastWords = time.Second

// Hurry makes a write that is held up fail soon. Any goroutine may call it.
func (c *Conn) Hurry() { time.AfterFunc(lastWords, c.cutOff) }

func (c *Conn) cutOff() { _ = c.socket.Close() }

// End ends the stream, and counts and logs its request. A cause that is the service's
// own fault breaks the connection off. Either way the client reconnects, and is told then.
func (c *Conn) End(cause error) {
	hasLeft := c.Context.Err() != nil || errors.Is(cause, errNotTaken)
	c.info.endVisit(hasLeft)
	c.done()
	code := domain.CodeOf(cause)
	if cause != nil && !hasLeft && !errors.Is(cause, io.EOF) && (code == domain.Internal || code == domain.Unavailable) {
		c.answer.status, c.answer.code, c.answer.err = statusOf(code), code, cause
	}
	c.answer.took = time.Since(c.info.began)
	c.guard.count(&c.answer)
	c.guard.log(c.Context, &c.answer)
	if c.answer.err == nil && c.isChunked {
		_ = c.send([]byte("0\r\n\r\n"), lastWords) // an empty chunk ends the reply
	}
	c.cutOff()
}

func (o *openRequests) buffer() *bytes.Buffer {
	if buffer, isKept := o.buffers.Get().(*bytes.Buffer); isKept {
		return buffer
	}
	return new(bytes.Buffer)
}
