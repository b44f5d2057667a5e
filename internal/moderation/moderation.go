// Package moderation is what the operator does about accounts: reports, bans, voiding, and the log of it all.
package moderation

import (
	"context"
	"errors"
	"log/slog"

	"example.com/pig/internal/account"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
)

// Stores are the nouns that moderation needs.
type Stores struct {
	Moderation repo.Moderation
	Accounts   repo.Accounts
	Games      repo.Games
}

// Config is what a [Moderation] is made from.
type Config struct {
	Store    Stores
	Accounts *account.Accounts
	Referee  *referee.Referee
	Log      *slog.Logger
}

// Moderation is safe for concurrent use.
type Moderation struct {
	config Config
	store  Stores
	bans   *jobs.Loop
}

// New makes a Moderation.
func New(config Config) *Moderation {
	m := &Moderation{config: config, store: config.Store}
	m.bans = jobs.NewLoop(m.banJob(), config.Log)
	return m
}

// Run takes banned accounts out of their games, until ctx ends.
func (m *Moderation) Run(ctx context.Context) { m.bans.Run(ctx) }

// Find lists accounts for the operator, with the cursor of the next page if there is one.
func (m *Moderation) Find(ctx context.Context, filter domain.AccountFilter) ([]domain.AccountRecord, string, error) {
	return m.store.Moderation.FindAccounts(ctx, filter)
}

// Record shows an account to the operator.
func (m *Moderation) Record(ctx context.Context, id string) (domain.AccountRecord, error) {
	return m.store.Moderation.AccountRecord(ctx, id)
}

// Measures are what the operator does to an account. A nil field is left as it is.
type Measures struct {
	Name   *string
	Banned *bool
	// VoidRatings gives its opponents back what they lost to it.
	VoidRatings bool
	Reason      string
}

// Moderate takes the measures in turn. Each may be taken twice, so a request that fails halfway can be sent again.
func (m *Moderation) Moderate(ctx context.Context, id string, measures Measures) (domain.AccountRecord, error) {
	ctx = context.WithoutCancel(ctx)
	reason, err := domain.CleanNote("/reason", measures.Reason)
	if err != nil {
		return domain.AccountRecord{}, err
	}
	isLift := measures.Banned != nil && !*measures.Banned
	_, err = m.config.Accounts.InUse(ctx, id)
	if errors.Is(err, repo.ErrNoAccount) && isLift {
		return domain.AccountRecord{ID: id, Name: domain.DeletedName}, m.store.Moderation.LiftBanOfDeleted(ctx, id)
	}
	if err != nil {
		return domain.AccountRecord{}, err
	}
	if err := m.take(ctx, id, measures, reason); err != nil {
		return domain.AccountRecord{}, asNotFound(err)
	}
	return m.store.Moderation.AccountRecord(ctx, id)
}

func (m *Moderation) take(ctx context.Context, id string, measures Measures, reason string) error {
	if measures.Name != nil {
		// The word list does not hold for the operator, who may so grant a real name that is on it.
		name, err := domain.CleanAccountName("/name", *measures.Name)
		if err != nil {
			return err
		}
		if err := m.store.Accounts.Rename(ctx, id, name, true); err != nil {
			return err
		}
	}
	if measures.Banned != nil {
		if err := m.setBan(ctx, id, *measures.Banned, reason); err != nil {
			return err
		}
	}
	if measures.VoidRatings {
		return m.store.Moderation.VoidWins(ctx, id)
	}
	return nil
}

func (m *Moderation) setBan(ctx context.Context, id string, banned bool, reason string) error {
	if !banned {
		return m.store.Moderation.LiftBan(ctx, id)
	}
	return m.ban(ctx, id, reason)
}

// Remove is [account.Accounts.Delete] for the operator, who may name an account that is not there.
func (m *Moderation) Remove(ctx context.Context, id string) error {
	if _, err := m.config.Accounts.InUse(ctx, id); err != nil {
		return err
	}
	return asNotFound(m.config.Accounts.Delete(ctx, id))
}

// asNotFound is for an account that was deleted meanwhile. The store refuses that as it would the account's own request.
func asNotFound(err error) error {
	if domain.CodeOf(err) == domain.Unauthenticated {
		return repo.ErrNoAccount
	}
	return err
}

// CreateLink gives the operator a code for a player who has lost every device.
func (m *Moderation) CreateLink(ctx context.Context, accountID string, key *domain.IdempotencyKey) (account.Link, error) {
	if _, err := m.config.Accounts.InUse(ctx, accountID); err != nil {
		return account.Link{}, err
	}
	link, err := m.config.Accounts.CreateLink(ctx, accountID, nil, key)
	if errors.Is(err, domain.ErrBanned) {
		return account.Link{}, domain.Refuse(domain.Banned, "That account is banned, so it cannot sign in. Lift the ban first.")
	}
	return link, asNotFound(err)
}
