package account

import (
	"context"
	"crypto/rand"
	"strings"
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

// newLinkCode gives 16 letters and digits of base 32, which are 80 random bits.
func newLinkCode() string {
	text := rand.Text()
	return text[:4] + "-" + text[4:8] + "-" + text[8:12] + "-" + text[12:16]
}

// hashOfLink forgives case, dashes and spaces, and the digits that base 32 leaves out for looking like letters.
func hashOfLink(code string) []byte {
	tidy := strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B")
	return hashOf(tidy.Replace(strings.ToUpper(strings.TrimSpace(code))))
}

// CreateLink gives a code for the caller's account.
func (a *Accounts) CreateLink(ctx context.Context, caller Player, key *repo.Key) (Link, error) {
	add := func(receipt *repo.Receipt) (Link, error) {
		link := Link{Code: newLinkCode(), ExpiresAt: a.store.Now().Add(linkLifetime).UTC().Truncate(time.Millisecond)}
		row := repo.Link{Hash: hashOfLink(link.Code), TokenID: caller.TokenID, ExpiresAt: link.ExpiresAt}
		return link, a.store.AddLink(ctx, caller.ID, row, maxLinks, receipt)
	}
	first := func() (Link, error) { return add(key.Receipt(caller.ID, 0, 0)) }
	// No code is stored, so a repeat gets a fresh one.
	repeat := func(repo.Outcome) (Link, error) { return add(nil) }
	return repo.Once(ctx, a.store, key, first, repeat)
}

// UseLink signs a device in with a code.
func (a *Accounts) UseLink(ctx context.Context, code, label string, key *repo.Key) (Grant, error) {
	label, err := domain.CleanLabel("/label", label)
	if err != nil {
		return Grant{}, err
	}
	hash := hashOfLink(code)
	use := func() (Grant, error) {
		accountID, err := a.store.AccountOfLink(ctx, hash)
		if err != nil {
			return Grant{}, err
		}
		defer a.endRevokedNow(ctx, accountID)
		grant, row := a.newDevice(accountID, label)
		grant.Name, err = a.store.UseLink(ctx, accountID, hash, row, key)
		return grant, err
	}
	// One use means one token, whatever the key.
	repeat := func(repo.Outcome) (Grant, error) { return Grant{}, repo.ErrBadLink }
	return repo.Once(ctx, a.store, key, use, repeat)
}
