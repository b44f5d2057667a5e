package account

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// CreateRecoveryCode gives the caller's account a code that signs in until a new one replaces it.
func (a *Accounts) CreateRecoveryCode(ctx context.Context, caller Caller, key *domain.IdempotencyKey) (string, error) {
	code := newCode(recoveryCodeLength)
	stored := repo.NewRecoveryCode{AccountID: caller.ID, CallerTokenID: caller.TokenID, Hash: hashOfCode(code)}
	first := func() (string, error) { return code, a.store.Accounts.ReplaceRecoveryCode(ctx, stored, key) }
	// No code is stored, so a repeat gets a fresh one. The first must go on working: it may be on paper already.
	repeat := func(outcome repo.Outcome) (string, error) {
		return code, a.store.Accounts.RepeatRecoveryCode(ctx, stored, outcome)
	}
	return repo.Once(ctx, a.store.Accounts, key, first, repeat)
}

// RecoveryCodeCreatedAt gives when an account's recovery code was made, or the zero time if it has none.
func (a *Accounts) RecoveryCodeCreatedAt(ctx context.Context, accountID string) (time.Time, error) {
	return a.store.Accounts.RecoveryCodeCreatedAt(ctx, accountID)
}
