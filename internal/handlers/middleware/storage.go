package middleware

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

// DefaultStorageQuota is the bytes of new games that an address may store at once, and again each day.
const DefaultStorageQuota = 256 << 20

// storageQuotas count the bytes of new games. An account has half of what an address has.
type storageQuotas struct {
	addresses originBuckets
	accounts  *buckets[string]
}

func newStorageQuotas(bytes int) storageQuotas {
	const day = 24 * time.Hour
	perSecond := rate.Limit(float64(bytes) / day.Seconds())
	return storageQuotas{
		addresses: newOriginBuckets("many new games from your network", perSecond, bytes),
		accounts:  newBuckets[string]("many new games for one account", perSecond/2, bytes/2),
	}
}

// Charge is the [storage.Allowance] of every request. The accounts that the
// operator signed in have no address's quota, since one backend may speak for them all.
func (g *Guard) Charge(ctx context.Context, bytes int) (refund func(), err error) {
	info, quotas := InfoOf(ctx), g.rates.storage
	if info.role != rolePlayer {
		return func() {}, nil
	}
	isOperatorsUser, err := g.config.Accounts.IsOperatorsUser(ctx, info.Account.ID)
	if err != nil {
		return nil, err
	}
	if isOperatorsUser {
		quotas.addresses = originBuckets{}
	}
	if err := quotas.accounts.take(info.Account.ID, bytes); err != nil {
		return nil, err
	}
	if err := quotas.addresses.take(info.origin, bytes); err != nil {
		quotas.accounts.refund(info.Account.ID, bytes)
		return nil, err
	}
	return func() {
		quotas.accounts.refund(info.Account.ID, bytes)
		quotas.addresses.refund(info.origin, bytes)
	}, nil
}
