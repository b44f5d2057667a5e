package test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

type fault int

const (
	drop fault = iota
	delay
	repeat
	none

	longestDelay = 100 * time.Millisecond
)

// badProxy sends each request to any instance, and spoils a fifth of the requests and a fifth of the replies.
type badProxy struct {
	url       string
	targets   []string
	chance    *chance
	transport *http.Transport
	// ctx outlives a request, as a stray copy of one does.
	ctx    context.Context
	strays sync.WaitGroup

	requests, replies [none + 1]atomic.Int64
	cutStreams        atomic.Int64
}

func newBadProxy(t *testing.T, targets []string) *badProxy {
	p := &badProxy{targets: targets, chance: newChance(), transport: &http.Transport{MaxIdleConnsPerHost: 256}, ctx: t.Context()}
	server := httptest.NewServer(p)
	p.url = server.URL
	t.Cleanup(func() {
		server.Close()
		p.strays.Wait()
		p.transport.CloseIdleConnections()
	})
	return p
}

func (p *badProxy) draw(counts *[none + 1]atomic.Int64) fault {
	f := min(fault(p.chance.below(5*int(none))), none)
	if counts[f].Add(1); f == delay {
		time.Sleep(p.chance.upTo(longestDelay))
	}
	return f
}

func (p *badProxy) String() string {
	tally := func(counts *[none + 1]atomic.Int64) string {
		return fmt.Sprintf("%d dropped, %d delayed, %d repeated, %d left alone",
			counts[drop].Load(), counts[delay].Load(), counts[repeat].Load(), counts[none].Load())
	}
	return fmt.Sprintf("requests: %s; replies: %s; %d streams cut", tally(&p.requests), tally(&p.replies), p.cutStreams.Load())
}

func hangUp() { panic(http.ErrAbortHandler) }

func (p *badProxy) forward(ctx context.Context, r *http.Request, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, p.targets[p.chance.below(len(p.targets))]+r.RequestURI, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = r.Header.Clone()
	return p.transport.RoundTrip(request)
}

// stray sends a copy whose reply nobody gets: at once, to race the original, or after later moves.
func (p *badProxy) stray(r *http.Request, body []byte) {
	r = r.Clone(p.ctx)
	p.strays.Go(func() {
		time.Sleep(time.Duration(p.chance.below(2)) * p.chance.upTo(3*longestDelay))
		ctx, cancel := context.WithTimeout(p.ctx, time.Second) // a long poll may never be answered
		defer cancel()
		if reply, err := p.forward(ctx, r, body); err == nil {
			_ = reply.Body.Close()
		}
	})
}

func (p *badProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	switch f := p.draw(&p.requests); {
	case err != nil || f == drop:
		hangUp()
	case f == repeat:
		p.stray(r, body)
	}
	for {
		reply, err := p.forward(r.Context(), r, body)
		if err != nil {
			hangUp()
		}
		defer func() { _ = reply.Body.Close() }()
		// One request cannot be given two replies, so a repeated reply is the second that the service makes to it.
		switch p.draw(&p.replies) {
		case drop:
			if p.chance.below(2) == 0 { // the head gets through, and the body does not
				maps.Copy(w.Header(), reply.Header)
				w.WriteHeader(reply.StatusCode)
				_ = http.NewResponseController(w).Flush()
			}
			hangUp()
		case delay, none:
			p.relay(w, reply)
			return
		}
	}
}

// relay copies a reply. Each piece of a stream has its own chance of being cut, at any byte.
func (p *badProxy) relay(w http.ResponseWriter, reply *http.Response) {
	maps.Copy(w.Header(), reply.Header)
	w.WriteHeader(reply.StatusCode)
	isStream := strings.HasPrefix(reply.Header.Get("Content-Type"), "text/event-stream")
	for piece := make([]byte, 4096); ; {
		n, err := reply.Body.Read(piece)
		cut := isStream && n > 0 && p.chance.below(5) == 0
		if cut {
			n = p.chance.below(n)
			p.cutStreams.Add(1)
		}
		_, _ = w.Write(piece[:n])
		_ = http.NewResponseController(w).Flush()
		if err == io.EOF && !cut {
			return
		}
		if err != nil || cut {
			hangUp()
		}
	}
}
