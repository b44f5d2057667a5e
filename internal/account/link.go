package account

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

const (
	linkLifetime = 10 * time.Minute
	// maxLinks is how many codes an account has at once. There is more than one,
	// since a late copy of a request must not end the code that is on the screen.
	maxLinks = 5
)

// Link is a code that signs in one more device.
type Link struct {
	Code      string
	ExpiresAt time.Time
}

// CreateLink gives a code for an account, which ends with the token that asks. That is nil for the operator.
func (a *Accounts) CreateLink(ctx context.Context, accountID string, tokenID *string, key *domain.IdempotencyKey) (Link, error) {
	expiresAt := a.store.Accounts.Now().Add(linkLifetime).UTC().Truncate(time.Millisecond)
	link := Link{Code: newCode(linkCodeLength), ExpiresAt: expiresAt}
	add := func(key *domain.IdempotencyKey) (Link, error) {
		row := repo.Link{Hash: hashOfCode(link.Code), TokenID: tokenID, ExpiresAt: link.ExpiresAt}
		return link, a.store.Accounts.AddLink(ctx, accountID, row, maxLinks, key)
	}
	first := func() (Link, error) { return add(key) }
	// No code is stored, so a repeat gets a fresh one.
	repeat := func(repo.Outcome) (Link, error) { return add(nil) }
	return repo.Once(ctx, a.store.Accounts, key, first, repeat)
}
