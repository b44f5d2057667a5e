package account

import (
	"context"
	"errors"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

type (
	// PlayerRecord is what the operator sees of an account.
	PlayerRecord = repo.PlayerRecord
	// Filter picks a page of accounts.
	Filter = repo.PlayerFilter
)

// Find lists accounts for the operator, with the cursor of the next page if there is one.
func (a *Accounts) Find(ctx context.Context, filter Filter) ([]PlayerRecord, string, error) {
	return a.store.FindPlayers(ctx, filter)
}

// PlayerRecord shows an account to the operator.
func (a *Accounts) PlayerRecord(ctx context.Context, id string) (PlayerRecord, error) {
	return a.store.PlayerRecord(ctx, id)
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
// A banned account's games are the referee's to see to.
func (a *Accounts) Moderate(ctx context.Context, id string, measures Measures) (PlayerRecord, error) {
	reason, err := domain.CleanNote("/reason", measures.Reason)
	if err != nil {
		return PlayerRecord{}, err
	}
	isLift := measures.Banned != nil && !*measures.Banned
	_, err = a.inUse(ctx, id)
	if errors.Is(err, repo.ErrNoPlayer) && isLift {
		return PlayerRecord{ID: id, Name: domain.DeletedName}, a.store.LiftBanOfDeleted(ctx, id)
	}
	if err != nil {
		return PlayerRecord{}, err
	}
	if err := a.take(ctx, id, measures, reason); err != nil {
		return PlayerRecord{}, asNotFound(err)
	}
	return a.store.PlayerRecord(ctx, id)
}

func (a *Accounts) take(ctx context.Context, id string, measures Measures, reason string) error {
	if measures.Name != nil {
		// The word list does not hold for the operator, who may so grant a real name that is on it.
		name, err := domain.CleanAccountName("/name", *measures.Name)
		if err != nil {
			return err
		}
		if err := a.store.RenamePlayer(ctx, id, name, true); err != nil {
			return err
		}
	}
	if measures.Banned != nil {
		if err := a.setBan(ctx, id, *measures.Banned, reason); err != nil {
			return err
		}
	}
	if measures.VoidRatings {
		return a.store.VoidWins(ctx, id)
	}
	return nil
}

func (a *Accounts) setBan(ctx context.Context, id string, banned bool, reason string) error {
	if !banned {
		return a.store.LiftBan(ctx, id)
	}
	defer a.endRevokedNow(ctx, id)
	return a.store.Ban(ctx, id, reason)
}

// Remove is [Accounts.Delete] for the operator, who may name an account that is not there.
func (a *Accounts) Remove(ctx context.Context, id string) error {
	if _, err := a.inUse(ctx, id); err != nil {
		return err
	}
	return asNotFound(a.Delete(ctx, id))
}

// asNotFound is for an account that was deleted meanwhile. The store refuses that as it would the account's own request.
func asNotFound(err error) error {
	if domain.CodeOf(err) == domain.Unauthenticated {
		return repo.ErrNoPlayer
	}
	return err
}
