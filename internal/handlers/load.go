package handlers

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/pig/internal/domain"
)

const (
	// maxInFlight is the most requests that are worked on at once. More would only wait longer.
	maxInFlight          = 1024
	maxStreamsPerAddress = 500
	// An import can take a core for a second or two, so they take turns.
	maxImports     = 1
	importPatience = 5 * time.Second
)

// load bounds the work in hand, so that overload is refused and not queued without end.
type load struct {
	inFlight atomic.Int32
	imports  chan struct{}

	maxStreams int
	perAddress bool
	mu         sync.Mutex
	streams    int
	byAddress  map[netip.Addr]int
}

func newLoad(config Config) *load {
	return &load{
		imports: make(chan struct{}, maxImports), maxStreams: config.MaxStreams,
		perAddress: config.RateLimits, byAddress: map[netip.Addr]int{},
	}
}

var errOverloaded = domain.Refuse(domain.Unavailable, "The service is too busy. Try again shortly.")

// shed comes after the body is read, so that a slow sender holds no place.
func (s *Server) shed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		x := exchangeOf(c.Request().Context())
		x.working = true
		defer s.load.stopWorking(x)
		if s.load.inFlight.Add(1) > maxInFlight {
			return errOverloaded
		}
		return next(c)
	}
}

func (l *load) stopWorking(x *exchange) {
	if x.working {
		x.working = false
		l.inFlight.Add(-1)
	}
}

// openStream moves a request that will mostly wait from the places in flight to those of the streams.
func (s *Server) openStream(x *exchange) (closeStream func(), err error) {
	l := s.load
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.perAddress && l.byAddress[x.address] >= maxStreamsPerAddress:
		return nil, domain.Refuse(domain.RateLimited, "Your network has %d streams open, which is the limit. Close one first.", maxStreamsPerAddress)
	case l.streams >= l.maxStreams:
		return nil, domain.Refuse(domain.Unavailable, "The service has as many streams open as it can hold. Try again shortly, or poll.")
	}
	l.stopWorking(x)
	x.waited = true
	s.countStream(x.address, 1)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		s.countStream(x.address, -1)
	}, nil
}

func (s *Server) countStream(address netip.Addr, n int) {
	l := s.load
	l.streams += n
	if l.byAddress[address] += n; l.byAddress[address] == 0 {
		delete(l.byAddress, address)
	}
	s.config.Metrics.HTTP.Streams.Set(float64(l.streams))
}

func (l *load) awaitImport(ctx context.Context) (done func(), err error) {
	select {
	case l.imports <- struct{}{}:
		return func() { <-l.imports }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(importPatience):
		return nil, errOverloaded
	}
}
