package handlers

import (
	"math"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"example.com/pig/internal/domain"
)

// limits are the rate limits of one instance. A nil *limits allows everything.
// They leave room for a classroom of 40 behind one address, all tapping at once.
type limits struct {
	requests, signUps, addressMisses *buckets[netip.Addr]
	players, playerMisses            *buckets[string]
}

func newLimits(on bool) *limits {
	if !on {
		return nil
	}
	const misses = "wrong join codes"
	return &limits{
		requests:      newBuckets[netip.Addr]("requests from your network", 400, 4000),
		signUps:       newBuckets[netip.Addr]("new players from your network", 1, 200),
		addressMisses: newBuckets[netip.Addr](misses, rate.Every(3*time.Second), 90),
		players:       newBuckets[string]("requests", 30, 300),
		playerMisses:  newBuckets[string](misses, rate.Every(10*time.Second), 10),
	}
}

func (l *limits) request(x *exchange) error {
	if l == nil {
		return nil
	}
	return l.requests.take(x.address)
}

func (l *limits) caller(x *exchange) error {
	if l == nil || x.role != rolePlayer {
		return nil
	}
	return l.players.take(x.player.ID)
}

func (l *limits) signUp(x *exchange) error {
	if l == nil {
		return nil
	}
	return l.signUps.take(x.address)
}

// guess lets a join code be tried, and counts it only if it was wrong. The
// charge comes first, so that guesses sent all at once cannot outrun it.
func (l *limits) guess(x *exchange, try func() error) error {
	if l == nil {
		return try()
	}
	wrong := false
	if x.role == rolePlayer {
		if err := l.playerMisses.take(x.player.ID); err != nil {
			return err
		}
		defer func() { l.playerMisses.refund(x.player.ID, !wrong) }()
	}
	if err := l.addressMisses.take(x.address); err != nil {
		return err
	}
	err := try()
	wrong = domain.CodeOf(err) == domain.NotFound
	l.addressMisses.refund(x.address, !wrong)
	return err
}

// buckets keeps a token bucket for each of the callers seen most lately.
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
	bucket := b.of(key)
	if bucket.Allow() {
		return nil
	}
	seconds := max(1, math.Ceil((1-bucket.Tokens())/float64(b.rate)))
	refusal := domain.Refuse(domain.RateLimited, "That is too many %s. Wait %.0f s and try again.", b.what, seconds)
	refusal.RetryAfter = time.Duration(seconds) * time.Second
	return refusal
}

func (b *buckets[Key]) refund(key Key, due bool) {
	if due {
		b.of(key).AllowN(time.Now(), -1)
	}
}

// addressFinder believes X-Forwarded-For only as far back as the named proxies go.
func addressFinder(proxies []netip.Prefix) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// addressOf counts an IPv6 /64 as one address, since any one host has as many to choose from.
func addressOf(c echo.Context) netip.Addr {
	address, _ := netip.ParseAddr(c.RealIP()) // what cannot be read shares the zero address
	if address = address.Unmap(); address.Is6() {
		network, _ := address.Prefix(64)
		return network.Addr()
	}
	return address
}
