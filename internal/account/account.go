// Package account looks after players: their names, devices, identities, reports, bans and statistics.
package account

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// Accounts is safe for concurrent use.
type Accounts struct {
	store     *repo.Store
	blocklist domain.Blocklist
	uses      *uses
	open      openRequests
}

// New makes the accounts of a store.
func New(store *repo.Store, blocklist domain.Blocklist) *Accounts {
	return &Accounts{store: store, blocklist: blocklist, uses: newUses(), open: openRequests{byAccount: map[string]map[*openRequest]struct{}{}}}
}

// Run closes the open requests of tokens that other instances have ended, and saves when tokens were used, until ctx ends.
func (a *Accounts) Run(ctx context.Context, log *slog.Logger) {
	var workers sync.WaitGroup
	workers.Go(func() { jobs.Every(ctx, time.Second, log, "look for revoked tokens", a.revocationFinder()) })
	workers.Go(func() { jobs.Every(ctx, 5*time.Second, log, "save when tokens were used", a.saveUses) })
	workers.Wait()
	_ = a.saveUses(context.WithoutCancel(ctx)) // a use that is lost is noted again at the token's next
}

// Player is an account.
type Player struct {
	ID, Name string
	// TokenID names the token that a caller came with. It stays the same when that token is replaced.
	TokenID string
	Banned  bool
}

// cleanName checks a name that an account chooses for itself.
func (a *Accounts) cleanName(name string) (string, error) {
	name, err := domain.CleanAccountName("/name", name)
	if err != nil {
		return "", err
	}
	return name, a.blocklist.Check("/name", name)
}

// Create makes an account, and gives its token for the only time.
func (a *Accounts) Create(ctx context.Context, name string) (player Player, token string, err error) {
	name, err = a.cleanName(name)
	if err != nil {
		return Player{}, "", err
	}
	// Two instances may, very rarely, make ids with the same key.
	player, err = repo.RetryOnConflict(func() (Player, error) {
		id := a.store.NewID()
		text, row := a.newToken(id)
		token = text
		return Player{ID: id, Name: name, TokenID: row.ID}, a.store.CreatePlayer(ctx, id, name, row)
	})
	return player, token, err
}

// Rename changes an account's name.
func (a *Accounts) Rename(ctx context.Context, id, name string) (Player, error) {
	name, err := a.cleanName(name)
	if err != nil {
		return Player{}, err
	}
	return Player{ID: id, Name: name}, a.store.RenamePlayer(ctx, id, name, false)
}

// Delete ends an account's tokens and webhooks and forgets its name. Its games are the referee's to settle.
func (a *Accounts) Delete(ctx context.Context, id string) error {
	defer a.endRevokedNow(ctx, id)
	return a.store.DeletePlayer(ctx, id)
}
