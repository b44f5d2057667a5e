package account

import (
	"context"
	"errors"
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

// CreateLink gives a code for the caller's account, which ends with the caller's token.
func (a *Accounts) CreateLink(ctx context.Context, caller Player, key *repo.Key) (Link, error) {
	return a.createLink(ctx, caller.ID, &caller.TokenID, key)
}

// CreateOperatorLink gives the operator a code for a player who has lost every device.
func (a *Accounts) CreateOperatorLink(ctx context.Context, accountID string, key *repo.Key) (Link, error) {
	if _, err := a.inUse(ctx, accountID); err != nil {
		return Link{}, err
	}
	link, err := a.createLink(ctx, accountID, nil, key)
	if errors.Is(err, domain.ErrBanned) {
		return Link{}, domain.Refuse(domain.Banned, "That account is banned, so it cannot sign in. Lift the ban first.")
	}
	return link, asNotFound(err)
}

func (a *Accounts) createLink(ctx context.Context, accountID string, tokenID *string, key *repo.Key) (Link, error) {
	expiresAt := a.store.Now().Add(linkLifetime).UTC().Truncate(time.Millisecond)
	link := Link{Code: newCode(linkCodeLength), ExpiresAt: expiresAt}
	add := func(receipt *repo.Receipt) (Link, error) {
		row := repo.Link{Hash: hashOfCode(link.Code), TokenID: tokenID, ExpiresAt: link.ExpiresAt}
		return link, a.store.AddLink(ctx, accountID, row, maxLinks, receipt)
	}
	first := func() (Link, error) { return add(key.Receipt(accountID, 0, 0)) }
	// No code is stored, so a repeat gets a fresh one.
	repeat := func(repo.Outcome) (Link, error) { return add(nil) }
	return repo.Once(ctx, a.store, key, first, repeat)
}
