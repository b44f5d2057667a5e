package middleware

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/time/rate"

	"example.com/pig/internal/domain"
)

// rates are the rate limits of one instance. They leave room for a classroom of 40 behind one address, all tapping at once.
type rates struct {
	addressRequests, addressSignUps, addressDiscards       originBuckets
	addressWrongCodes, addressWrongLinks, addressWrongKeys originBuckets
	storage                                                storageQuotas
	playerRequests, playerWrongCodes                       *buckets[string]
}

func newRates(config Config) rates {
	if !config.RateLimits {
		return rates{}
	}
	return rates{
		addressRequests:   newOriginBuckets("many requests from your network", 400, 4000),
		addressSignUps:    newOriginBuckets("many new players from your network", 1, 200),
		addressDiscards:   newOriginBuckets("many large bodies", 25, 5),
		addressWrongCodes: newOriginBuckets("many wrong join codes", rate.Every(3*time.Second), 90),
		addressWrongLinks: newOriginBuckets("many wrong link codes", rate.Every(10*time.Second), 40),
		addressWrongKeys:  newOriginBuckets("many wrong keys", rate.Every(10*time.Second), 20),
		playerRequests:    newBuckets[string]("many requests", 30, 300),
		playerWrongCodes:  newBuckets[string]("many wrong join codes", rate.Every(10*time.Second), 10),
		storage:           newStorageQuotas(cmp.Or(config.StorageQuota, DefaultStorageQuota)),
	}
}

// LimitSignUps refuses an address that has made too many accounts lately.
func (g *Guard) LimitSignUps(ctx context.Context) error {
	return g.rates.addressSignUps.take(InfoOf(ctx).origin, 1)
}

// LimitWrongCodes calls tryCode, unless the caller has tried too many wrong join codes lately. Every try
// is charged first and refunded if the code was right, so that tries sent all at once cannot outrun the limit.
func (g *Guard) LimitWrongCodes(ctx context.Context, tryCode func() error) error {
	info := InfoOf(ctx)
	playerLimit := g.rates.playerWrongCodes
	if info.role != rolePlayer {
		playerLimit = nil
	}
	if err := playerLimit.take(info.Account.ID, 1); err != nil {
		return err
	}
	if err := g.rates.addressWrongCodes.take(info.origin, 1); err != nil {
		playerLimit.refund(info.Account.ID, 1)
		return err
	}
	err := tryCode()
	if domain.CodeOf(err) != domain.NotFound {
		playerLimit.refund(info.Account.ID, 1)
		g.rates.addressWrongCodes.refund(info.origin, 1)
	}
	return err
}

// LimitWrongLinks is [Guard.LimitWrongCodes] for link codes, which come without a token.
func (g *Guard) LimitWrongLinks(ctx context.Context, tryCode func() error) error {
	from := InfoOf(ctx).origin
	if err := g.rates.addressWrongLinks.take(from, 1); err != nil {
		return err
	}
	err := tryCode()
	if domain.CodeOf(err) != domain.Unauthenticated {
		g.rates.addressWrongLinks.refund(from, 1)
	}
	return err
}
