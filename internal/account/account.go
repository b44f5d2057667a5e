// Package account looks after accounts: their names, devices, identities, blocks, statistics and deletion.
package account

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
)

// Stores are the nouns that accounts need.
type Stores struct {
	Accounts repo.Accounts
	Games    repo.Games
	Results  repo.Results
	Leagues  repo.Leagues
}

// Config is what [Accounts] are made from.
type Config struct {
	Store     Stores
	Referee   *referee.Referee
	Log       *slog.Logger
	Blocklist domain.Blocklist
}

// Accounts is safe for concurrent use.
type Accounts struct {
	config    Config
	store     Stores
	uses      *uses
	open      openRequests
	deletions *jobs.Loop
}

// New makes the accounts of a store.
func New(config Config) *Accounts {
	a := &Accounts{config: config, store: config.Store, uses: newUses()}
	a.open.byAccount = map[string]map[*openRequest]struct{}{}
	a.deletions = jobs.NewLoop(a.deletionJob(), config.Log)
	return a
}

// Run settles the games of deleted accounts, closes the open requests of
// tokens that other instances have ended, and saves when tokens were used, until ctx ends.
func (a *Accounts) Run(ctx context.Context) {
	jobs.RunAll(ctx, a.deletions.Run,
		jobs.Repeating(time.Second, a.config.Log, "look for revoked tokens", a.revocationFinder()),
		jobs.Repeating(5*time.Second, a.config.Log, "save when tokens were used", a.saveUses))
	_ = a.saveUses(context.WithoutCancel(ctx)) // a use that is lost is noted again at the token's next
}

// Caller is an account, as one of its devices acts for it.
type Caller struct {
	ID, Name string
	// TokenID names the token that a caller came with. It stays the same when that token is replaced.
	TokenID string
	Scope   domain.Scope
	Banned  bool
	// BanMessage is the operator's, if it is banned.
	BanMessage  string
	Invitations domain.Inviters
}

// cleanName checks a name that an account chooses for itself.
func (a *Accounts) cleanName(name string) (string, error) {
	name, err := domain.CleanAccountName("/name", name)
	if err != nil {
		return "", err
	}
	return name, a.config.Blocklist.Check("/name", name)
}

// Create makes an account, and gives its token for the only time.
func (a *Accounts) Create(ctx context.Context, name string) (player Caller, token string, err error) {
	name, err = a.cleanName(name)
	if err != nil {
		return Caller{}, "", err
	}
	// Two instances may, very rarely, make ids with the same key.
	player, err = repo.RetryOnConflict(func() (Caller, error) {
		id := a.store.Accounts.NewID()
		text, row := a.newToken(id)
		token = text
		return Caller{ID: id, Name: name, TokenID: row.ID, Invitations: domain.Anyone}, a.store.Accounts.Create(ctx, id, name, row)
	})
	return player, token, err
}

// Change gives an account a new name, a new choice of who may invite it, or both. An empty one stays as it is.
func (a *Accounts) Change(ctx context.Context, caller Caller, name string, invitations domain.Inviters) (_ Caller, err error) {
	if name != "" {
		name, err = a.cleanName(name)
		if err != nil {
			return Caller{}, err
		}
	}
	caller.Name, caller.Invitations = cmp.Or(name, caller.Name), cmp.Or(invitations, caller.Invitations)
	return caller, a.store.Accounts.Change(ctx, caller.ID, repo.Settings{Name: name, Invitations: invitations}, false)
}
