package account

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/pig/internal/repo"
)

// ErrBadToken refuses a token that is not, or is no longer, among its account's.
var ErrBadToken = repo.ErrBadToken

// pollOverlap is the overlap between polls for ended tokens. It covers
// a slow commit, another instance's clock, and a request that had its token checked but was not open yet.
const pollOverlap = time.Minute

// openRequest is a stream, long poll or export that must end with its token.
type openRequest struct {
	tokenHash []byte
	// wasBanned is set for the export of an account that was banned already.
	wasBanned bool
	end       func(cause error)
}

// openRequests holds this instance's, by account.
type openRequests struct {
	mu        sync.Mutex
	byAccount map[string]map[*openRequest]struct{}
}

// OnRevoke calls end if a token is revoked or replaced, or its account deleted or banned, on any instance, until stop is called.
func (a *Accounts) OnRevoke(player Caller, token string, end func(cause error)) (stop func()) {
	accountID, request := player.ID, &openRequest{tokenHash: hashOf(token), wasBanned: player.Banned, end: end}
	a.open.mu.Lock()
	defer a.open.mu.Unlock()
	if a.open.byAccount[accountID] == nil {
		a.open.byAccount[accountID] = map[*openRequest]struct{}{}
	}
	a.open.byAccount[accountID][request] = struct{}{}
	return func() {
		a.open.mu.Lock()
		defer a.open.mu.Unlock()
		delete(a.open.byAccount[accountID], request)
		if len(a.open.byAccount[accountID]) == 0 {
			delete(a.open.byAccount, accountID)
		}
	}
}

func (o *openRequests) of(accountID string) []*openRequest {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Collect(maps.Keys(o.byAccount[accountID]))
}

func (o *openRequests) isEmpty() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.byAccount) == 0
}

// endRevoked ends those of an account's open requests whose token is gone, or all of them if it has been banned.
func (a *Accounts) endRevoked(ctx context.Context, accountID string) error {
	// The requests come first, so that each one's token is older than what is read.
	requests := a.open.of(accountID)
	if len(requests) == 0 {
		return nil
	}
	stored, err := a.store.Accounts.Get(ctx, accountID)
	if err != nil {
		return err
	}
	for _, request := range requests {
		isIts := func(token repo.Token) bool { return bytes.Equal(token.Hash, request.tokenHash) }
		switch {
		case !slices.ContainsFunc(stored.Tokens, isIts):
			request.end(ErrBadToken)
		case stored.Banned && !request.wasBanned:
			request.end(stored.CheckMayAct())
		}
	}
	return nil
}

// EndRevoked ends an account's open requests that have lost their right.
// It spares them the wait for the next look, which makes up for it if it fails.
func (a *Accounts) EndRevoked(ctx context.Context, accountID string) {
	_ = a.endRevoked(ctx, accountID)
}

// revocationFinder gives the look for ended tokens. It is one query, however many requests are open.
func (a *Accounts) revocationFinder() func(context.Context) error {
	lastLook := a.store.Accounts.Now()
	return func(ctx context.Context) error {
		now := a.store.Accounts.Now()
		if a.open.isEmpty() {
			lastLook = now
			return nil
		}
		if now.Before(lastLook) { // the clock has stepped back
			lastLook = now
		}
		accountIDs, err := a.store.Accounts.TokensEndedSince(ctx, lastLook.Add(-pollOverlap))
		if err != nil {
			return err
		}
		for _, accountID := range accountIDs {
			if err := a.endRevoked(ctx, accountID); err != nil {
				return err
			}
		}
		lastLook = now
		return nil
	}
}
