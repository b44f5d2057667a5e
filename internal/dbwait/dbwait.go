// Package dbwait bounds how long one request waits for the database and for
// locks, all its waits together. Time spent otherwise, as on a slow upload, is not counted.
package dbwait

import (
	"context"
	"sync/atomic"
	"time"
)

// Full is the budget with which a request arrives.
const Full = 4 * time.Second

// Budget is what one request has left. nil means no timeout.
type Budget struct {
	spent atomic.Int64
	// renewing is set once each wait is to have the full time.
	renewing atomic.Bool
}

type key struct{}

// Begin gives the context of a request that has just arrived.
func Begin(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, new(Budget)) }

// BeginWith is [Begin] for work that may wait for less than the full time.
func BeginWith(ctx context.Context, limit time.Duration) context.Context {
	ctx = Begin(ctx)
	Of(ctx).spent.Store(int64(Full - limit))
	return ctx
}

// Renew gives each later wait of a request the full time. It is for a request with no bound on its steps, such as a stream.
func Renew(ctx context.Context) { Of(ctx).renewing.Store(true) }

// Of gives the budget for the next wait. Work that is not part of a request has the full time for each.
func Of(ctx context.Context) *Budget {
	p, found := ctx.Value(key{}).(*Budget)
	if !found || p.renewing.Load() {
		return new(Budget)
	}
	return p
}

func (p *Budget) left() time.Duration { return Full - time.Duration(p.spent.Load()) }

func (p *Budget) spendSince(began time.Time) { p.spent.Add(int64(time.Since(began))) }

// Limit gives a context that ends when the budget runs out. The time until done is called is spent.
func (p *Budget) Limit(ctx context.Context) (limited context.Context, done func()) {
	if p == nil {
		return ctx, func() {}
	}
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, p.left())
	return limited, func() {
		cancel()
		p.spendSince(began)
	}
}

// Receive waits for a channel, and reports whether it was in time.
func Receive[T any](p *Budget, from <-chan T) (value T, inTime bool) {
	if p == nil {
		return <-from, true
	}
	defer p.spendSince(time.Now())
	select {
	case value = <-from:
		return value, true
	case <-time.After(p.left()):
		return value, false
	}
}

// Send waits for room in a channel, and reports whether it came before the budget ran out or ctx ended.
func Send[T any](ctx context.Context, p *Budget, to chan<- T, value T) (inTime bool) {
	select {
	case to <- value:
		return true
	default: // only one who has to wait needs a timer
	}
	ctx, done := p.Limit(ctx)
	defer done()
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
