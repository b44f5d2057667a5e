package middleware

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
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
	socket    net.Conn
	isChunked bool
	done      func()
}

// TakeOver sends the headers of a stream, and gives its connection, which outlives the handler and must be closed.
func (g *Guard) TakeOver(ctx context.Context, w http.ResponseWriter) (*Conn, error) {
	request := InfoOf(ctx)
	g.stepAside(request)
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

// Send writes some text at once, or fails when the time is up.
func (c *Conn) Send(text []byte, within time.Duration) error {
	if c.isChunked {
		text = fmt.Appendf(make([]byte, 0, len(text)+16), "%x\r\n%s\r\n", len(text), text)
	}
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

func (c *Conn) cutOff() { _ = c.socket.Close() }

// Close ends the stream, and counts and logs its request. A cause that is the service's
// own fault breaks the connection off. Either way the client reconnects, and is told then.
func (c *Conn) Close(cause error) {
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
	if c.answer.err == nil {
		_ = c.Send(nil, time.Second) // an empty chunk ends the reply
	}
	c.cutOff()
}
