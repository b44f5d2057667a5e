package account

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// TokenPrefix begins every token, so that one is easy to spot where it should not be.
// The account's id follows, and then 130 random bits.
const TokenPrefix = "pig_"

// newToken gives a token's text, which only its holder will have, and the row to store.
func (a *Accounts) newToken(accountID string) (string, repo.Token) {
	text := TokenPrefix + accountID + "_" + rand.Text()
	return text, repo.Token{ID: a.store.Accounts.NewID(), Hash: hashOf(text), LastUsedDay: repo.DayOf(a.store.Accounts.Now())}
}

// hashOf uses a fast hash, since a token is too random to search for.
func hashOf(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Authenticate finds the account of a token. The first use of a replacement ends the token that it replaces.
func (a *Accounts) Authenticate(ctx context.Context, text string) (Caller, error) {
	accountID, _, ok := strings.Cut(strings.TrimPrefix(text, TokenPrefix), "_")
	if !ok {
		return Caller{}, repo.ErrBadToken
	}
	stored, err := a.store.Accounts.Get(ctx, accountID)
	if err != nil {
		return Caller{}, err
	}
	hash := hashOf(text)
	found := slices.IndexFunc(stored.Tokens, func(token repo.Token) bool { return bytes.Equal(token.Hash, hash) })
	if found < 0 {
		return Caller{}, repo.ErrBadToken
	}
	token := stored.Tokens[found]
	if token.ReplacesID != nil {
		if err := a.store.Accounts.UseReplacement(ctx, accountID, hash); err != nil {
			return Caller{}, err
		}
		a.EndRevoked(ctx, accountID)
	}
	deviceID := *cmp.Or(token.ReplacesID, &token.ID)
	a.uses.note(deviceID, repo.DayOf(a.store.Accounts.Now()))
	return Caller{
		ID: accountID, Name: stored.Name, TokenID: deviceID, Scope: token.Scope,
		Banned: stored.Banned, BanMessage: stored.BanMessage, Invitations: stored.Invitations,
	}, nil
}

// ReplaceToken gives a new token in place of the caller's, which works until a new one is first used.
func (a *Accounts) ReplaceToken(ctx context.Context, caller Caller, key *domain.IdempotencyKey) (string, error) {
	add := func(key *domain.IdempotencyKey) (string, error) {
		text, token := a.newToken(caller.ID)
		token.ReplacesID = &caller.TokenID
		return text, a.store.Accounts.AddReplacement(ctx, caller.ID, token, key)
	}
	first := func() (string, error) { return add(key) }
	// The first reply cannot be given again, since no token is stored. So a repeat gets a fresh one.
	repeat := func(repo.Outcome) (string, error) { return add(nil) }
	return repo.Once(ctx, a.store.Accounts, key, first, repeat)
}
