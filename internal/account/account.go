// Package account looks after players: their names, their tokens and their statistics.
package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Accounts is safe for concurrent use.
type Accounts struct{ store *repo.Store }

// New makes the accounts of a store.
func New(store *repo.Store) *Accounts { return &Accounts{store: store} }

// Player is an account as others see it.
type Player struct{ ID, Name string }

// TokenPrefix begins every token, so that one is easy to spot where it should not be.
// The account's id follows, and then 130 random bits.
const TokenPrefix = "pig_"

// maxUnusedTokens is how many replacements may wait for their first use. There
// is more than one since a late copy of a request must not kill the token that an app has just saved.
const maxUnusedTokens = 16

func newToken(id string) (string, repo.TokenHash) {
	token := TokenPrefix + id + "_" + rand.Text()
	return token, hashOf(token)
}

// A token is too random to search for, so a fast hash is enough.
func hashOf(token string) repo.TokenHash { return sha256.Sum256([]byte(token)) }

// Create makes an account, and gives its token for the only time.
func (a *Accounts) Create(ctx context.Context, name string) (player Player, token string, err error) {
	if name, err = domain.CleanName("/name", name); err != nil {
		return Player{}, "", err
	}
	player = Player{ID: a.store.NewID(), Name: name}
	token, hash := newToken(player.ID)
	return player, token, a.store.CreatePlayer(ctx, &repo.Player{ID: player.ID, Name: name, Tokens: []repo.TokenHash{hash}})
}

var errBadToken = domain.Refuse(domain.Unauthenticated, "This token is not valid. It may have been replaced, or its account deleted.")

// Authenticate finds the account of a token. The first use of a replacement ends every other token of the account.
func (a *Accounts) Authenticate(ctx context.Context, token string) (Player, error) {
	id, _, ok := strings.Cut(strings.TrimPrefix(token, TokenPrefix), "_")
	if !ok {
		return Player{}, errBadToken
	}
	stored, err := a.store.Player(ctx, id)
	if err != nil {
		return Player{}, err
	}
	hash := hashOf(token)
	if stored == nil || !slices.Contains(stored.Tokens, hash) {
		return Player{}, errBadToken
	}
	if hash != stored.Tokens[0] {
		err = a.store.UpdatePlayer(ctx, id, nil, func(p *repo.Player) error {
			switch slices.Index(p.Tokens, hash) {
			case -1:
				return errBadToken
			case 0: // another request with it got here first
			default:
				p.Tokens = []repo.TokenHash{hash}
			}
			return nil
		})
	}
	return Player{ID: id, Name: stored.Name}, err
}

// ReplaceToken gives a new token. The old one works until a new one is first used.
func (a *Accounts) ReplaceToken(ctx context.Context, id string, key *repo.Key) (string, error) {
	token, hash := newToken(id)
	return token, a.store.UpdatePlayer(ctx, id, key, func(p *repo.Player) error {
		if p.Tokens = append(p.Tokens, hash); len(p.Tokens) > 1+maxUnusedTokens {
			p.Tokens = slices.Delete(p.Tokens, 1, 2)
		}
		return nil
	})
}

// Rename changes an account's name.
func (a *Accounts) Rename(ctx context.Context, id, name string) (Player, error) {
	name, err := domain.CleanName("/name", name)
	if err != nil {
		return Player{}, err
	}
	return Player{ID: id, Name: name}, a.store.UpdatePlayer(ctx, id, nil, func(p *repo.Player) error {
		p.Name = name
		return nil
	})
}

// Delete ends an account's tokens and webhooks and forgets its name. Its games are the referee's to settle.
func (a *Accounts) Delete(ctx context.Context, id string) error { return a.store.DeletePlayer(ctx, id) }
