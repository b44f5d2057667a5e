package middleware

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

// load counts the work in hand, so that overload is refused and not queued without end.
type load struct {
	inFlight atomic.Int32
	imports  chan struct{}

	mu        sync.Mutex
	streams   int
	byAddress map[netip.Addr]int
}

func newLoad() *load {
	return &load{imports: make(chan struct{}, maxImports), byAddress: map[netip.Addr]int{}}
}

var errOverloaded = domain.Refuse(domain.Unavailable, "The service is too busy. Try again shortly.")

// limitInFlight refuses a request if too many are being worked on. It comes after the body is read, so that a slow sender does not count.
func (g *Guard) limitInFlight(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		info := InfoOf(c.Request().Context())
		info.inFlight = true
		inFlight := g.load.inFlight.Add(1)
		defer g.leaveInFlight(info)
		if inFlight > maxInFlight {
			return errOverloaded
		}
		return next(c)
	}
}

func (g *Guard) leaveInFlight(info *Info) {
	if info.inFlight {
		info.inFlight = false
		g.load.inFlight.Add(-1)
	}
}

// OpenStream counts a request that will mostly wait as a stream, and no longer as in flight.
func (g *Guard) OpenStream(ctx context.Context) (closeStream func(), err error) {
	info := InfoOf(ctx)
	g.load.mu.Lock()
	defer g.load.mu.Unlock()
	switch {
	case g.config.RateLimits && g.load.byAddress[info.address] >= maxStreamsPerAddress:
		return nil, domain.Refuse(domain.RateLimited, "Your network has %d streams open, which is the limit. Close one first.", maxStreamsPerAddress)
	case g.load.streams >= g.config.MaxStreams:
		return nil, domain.Refuse(domain.Unavailable, "The service has as many streams open as it can hold. Try again shortly, or poll.")
	}
	g.leaveInFlight(info)
	info.longLived = true
	g.countStream(info.address, 1)
	return func() {
		g.load.mu.Lock()
		defer g.load.mu.Unlock()
		g.countStream(info.address, -1)
	}, nil
}

func (g *Guard) countStream(address netip.Addr, change int) {
	g.load.streams += change
	g.load.byAddress[address] += change
	if g.load.byAddress[address] == 0 {
		delete(g.load.byAddress, address)
	}
	g.config.Metrics.Streams.Set(float64(g.load.streams))
}

// AwaitImport waits until no other import is running.
func (g *Guard) AwaitImport(ctx context.Context) (done func(), err error) {
	select {
	case g.load.imports <- struct{}{}:
		return func() { <-g.load.imports }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(importPatience):
		return nil, errOverloaded
	}
}
