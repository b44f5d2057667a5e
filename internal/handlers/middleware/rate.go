package middleware

import (
	"context"
	"math"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"example.com/pig/internal/domain"
)

// rates are the rate limits of one instance. They leave room for a classroom of 40 behind one address, all tapping at once.
type rates struct {
	addressRequests, addressSignUps, addressWrongCodes, addressWrongLinks *buckets[netip.Addr]
	addressDiscards                                                       *buckets[netip.Addr]
	playerRequests, playerWrongCodes                                      *buckets[string]
}

func newRates(on bool) rates {
	if !on {
		return rates{}
	}
	return rates{
		addressRequests:   newBuckets[netip.Addr]("requests from your network", 400, 4000),
		addressSignUps:    newBuckets[netip.Addr]("new players from your network", 1, 200),
		addressWrongCodes: newBuckets[netip.Addr]("wrong join codes", rate.Every(3*time.Second), 90),
		addressWrongLinks: newBuckets[netip.Addr]("wrong link codes", rate.Every(10*time.Second), 40),
		addressDiscards:   newBuckets[netip.Addr]("large bodies", 25, 5),
		playerRequests:    newBuckets[string]("requests", 30, 300),
		playerWrongCodes:  newBuckets[string]("wrong join codes", rate.Every(10*time.Second), 10),
	}
}

// LimitSignUps refuses an address that has made too many accounts lately.
func (g *Guard) LimitSignUps(ctx context.Context) error {
	return g.rates.addressSignUps.take(InfoOf(ctx).address)
}

// LimitWrongCodes calls tryCode, unless the caller has tried too many wrong join codes lately. Every try
// is charged first and refunded if the code was right, so that tries sent all at once cannot outrun the limit.
func (g *Guard) LimitWrongCodes(ctx context.Context, tryCode func() error) error {
	info := InfoOf(ctx)
	playerLimit := g.rates.playerWrongCodes
	if info.role != rolePlayer {
		playerLimit = nil
	}
	if err := playerLimit.take(info.Player.ID); err != nil {
		return err
	}
	if err := g.rates.addressWrongCodes.take(info.address); err != nil {
		playerLimit.refund(info.Player.ID)
		return err
	}
	err := tryCode()
	if domain.CodeOf(err) != domain.NotFound {
		playerLimit.refund(info.Player.ID)
		g.rates.addressWrongCodes.refund(info.address)
	}
	return err
}

// LimitWrongLinks is [Guard.LimitWrongCodes] for link codes, which come without a token.
func (g *Guard) LimitWrongLinks(ctx context.Context, tryCode func() error) error {
	address := InfoOf(ctx).address
	if err := g.rates.addressWrongLinks.take(address); err != nil {
		return err
	}
	err := tryCode()
	if domain.CodeOf(err) != domain.Unauthenticated {
		g.rates.addressWrongLinks.refund(address)
	}
	return err
}

// buckets keeps a token bucket for each of the callers seen most lately. A nil *buckets allows everything.
type buckets[Key comparable] struct {
	what  string
	rate  rate.Limit
	burst int

	mu   sync.Mutex
	seen *simplelru.LRU[Key, *rate.Limiter]
}

func newBuckets[Key comparable](what string, perSecond rate.Limit, burst int) *buckets[Key] {
	const remembered = 50_000
	seen, _ := simplelru.NewLRU[Key, *rate.Limiter](remembered, nil) // fails only for a size below 1
	return &buckets[Key]{what: what, rate: perSecond, burst: burst, seen: seen}
}

func (b *buckets[Key]) of(key Key) *rate.Limiter {
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket, ok := b.seen.Get(key)
	if !ok {
		bucket = rate.NewLimiter(b.rate, b.burst)
		b.seen.Add(key, bucket)
	}
	return bucket
}

func (b *buckets[Key]) take(key Key) error {
	if b == nil {
		return nil
	}
	bucket := b.of(key)
	if bucket.Allow() {
		return nil
	}
	seconds := max(1, math.Ceil((1-bucket.Tokens())/float64(b.rate)))
	refusal := domain.Refuse(domain.RateLimited, "That is too many %s. Wait %.0f s and try again.", b.what, seconds)
	refusal.RetryAfter = time.Duration(seconds) * time.Second
	return refusal
}

// wait is take for what can be delayed instead of refused.
func (b *buckets[Key]) wait(ctx context.Context, key Key) error {
	if b == nil {
		return nil
	}
	return b.of(key).Wait(ctx)
}

func (b *buckets[Key]) refund(key Key) {
	if b != nil {
		b.of(key).AllowN(time.Now(), -1)
	}
}
