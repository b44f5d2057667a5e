package test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
)

// wire is a connection that a test writes by hand. Its deadline only stops a test that has hung.
type wire struct {
	*net.TCPConn
	t  testing.TB
	in *bufio.Reader
}

func dial(t testing.TB, url string) *wire {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://"))
	pigtest.Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	pigtest.Check(t, conn.SetDeadline(time.Now().Add(2*time.Minute)))
	return &wire{conn.(*net.TCPConn), t, bufio.NewReader(conn)}
}

func (w *wire) send(format string, args ...any) *wire {
	w.t.Helper()
	_, err := fmt.Fprintf(w, format, args...)
	pigtest.Check(w.t, err)
	return w
}

// reply reads the head of a reply, and gives its body unread.
func (w *wire) reply(status int) io.Reader {
	w.t.Helper()
	reply, err := http.ReadResponse(w.in, nil) //nolint:bodyclose // the connection is closed instead
	pigtest.Check(w.t, err)
	if reply.StatusCode != status {
		w.t.Fatalf("got %s, want %d", reply.Status, status)
	}
	return reply.Body
}

func (w *wire) openStream(id string, after int) io.Reader {
	w.t.Helper()
	return w.send("GET /v1/games/%s/stream?after=%d HTTP/1.1\r\nHost: pig\r\n\r\n", id, after).reply(http.StatusOK)
}

// beginRoll returns once a handler is waiting for the body, which is {}.
func (w *wire) beginRoll(id, token string) *wire {
	w.t.Helper()
	w.send("POST /v1/games/%s/roll HTTP/1.1\r\nHost: pig\r\nAuthorization: Bearer %s\r\n"+
		"Content-Type: application/json\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n", id, token).reply(http.StatusContinue)
	return w
}

// readIDs reads a stream cheaply as far as an event, and fails on a gap or a repeat.
func readIDs(stream io.Reader, after, last int, saw func(version int)) error {
	for lines := bufio.NewScanner(stream); after < last; {
		if !lines.Scan() {
			return errors.Join(fmt.Errorf("the stream ended after event %d", after), lines.Err())
		}
		if id, ok := strings.CutPrefix(lines.Text(), "id: "); ok {
			if after++; id != fmt.Sprint(after) {
				return fmt.Errorf("event %s came in place of %d", id, after)
			}
			saw(after)
		}
	}
	return nil
}
