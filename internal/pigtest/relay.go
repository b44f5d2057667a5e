package pigtest

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
)

// Relay stands before a PostgreSQL server. Frozen, it keeps every connection open and passes nothing on, as a hung machine does.
type Relay struct {
	// Addr is where it listens, and URL names the database through it.
	Addr, URL string

	mu sync.Mutex
	// thawed is closed unless the relay is frozen.
	thawed chan struct{}
}

// NewRelay starts a relay to the server of a database.
func NewRelay(t testing.TB, database string) *Relay {
	t.Helper()
	server, err := url.Parse(database)
	Check(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	Check(t, err)
	r := &Relay{Addr: listener.Addr().String(), thawed: make(chan struct{})}
	r.URL = WithHosts(t, database, r.Addr)
	r.Thaw()
	t.Cleanup(func() {
		r.Thaw()
		Check(t, listener.Close())
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			upstream, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Host)
			if err != nil {
				_ = client.Close()
				continue
			}
			go r.pass(client, upstream)
			go r.pass(upstream, client)
		}
	}()
	return r
}

// Freeze stops all traffic.
func (r *Relay) Freeze() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.thawed = make(chan struct{})
}

// Thaw lets traffic go on, with what was held back.
func (r *Relay) Thaw() {
	r.mu.Lock()
	defer r.mu.Unlock()
	select {
	case <-r.thawed:
	default:
		close(r.thawed)
	}
}

func (r *Relay) pass(from io.Reader, to io.WriteCloser) {
	defer func() { _ = to.Close() }()
	buffer := make([]byte, 32<<10)
	for {
		n, readErr := from.Read(buffer)
		r.mu.Lock()
		thawed := r.thawed
		r.mu.Unlock()
		<-thawed
		if _, err := to.Write(buffer[:n]); err != nil || readErr != nil {
			return
		}
	}
}
