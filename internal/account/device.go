package account

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Grant is a new token, which is shown only this once, with the account and the device that it is for.
type Grant struct {
	Caller
	Token string
}

// newDevice gives a grant, and the row to store for it.
func (a *Accounts) newDevice(accountID, label string) (Grant, repo.Token) {
	text, row := a.newToken(accountID)
	row.Label = label
	return Grant{Caller: Caller{ID: accountID, TokenID: row.ID}, Token: text}, row
}

// AddDevice gives the caller's account one more token.
func (a *Accounts) AddDevice(
	ctx context.Context, caller Caller, label string, scope domain.Scope, key *domain.IdempotencyKey,
) (Grant, error) {
	label, err := domain.CleanLabel("/label", label)
	if err := cmp.Or(err, scope.Check()); err != nil {
		return Grant{}, err
	}
	add := func() (Grant, error) {
		grant, row := a.newDevice(caller.ID, label)
		row.Scope = scope
		return grant, a.store.Accounts.AddDevice(ctx, caller.ID, caller.TokenID, row, key)
	}
	repeat := func(first repo.Outcome) (Grant, error) { return a.grantAgain(ctx, caller.ID, first) }
	return repo.Once(ctx, a.store.Accounts, key, add, repeat)
}

// grantAgain answers the repeat of a request that made a device. The first token was not
// stored, so it gives a replacement: the device is the same, and whichever reply arrived works.
func (a *Accounts) grantAgain(ctx context.Context, accountID string, first repo.Outcome) (Grant, error) {
	stored, err := a.store.Accounts.Get(ctx, accountID)
	if err != nil {
		return Grant{}, err
	}
	found := slices.IndexFunc(stored.Tokens, func(token repo.Token) bool { return first.IsAbout(token.ID) })
	if found < 0 {
		return Grant{}, repo.ErrNoDevice
	}
	device := Caller{ID: accountID, Name: stored.Name, TokenID: stored.Tokens[found].ID}
	token, err := a.ReplaceToken(ctx, device, nil)
	return Grant{Caller: device, Token: token}, err
}

// Devices lists an account's devices, oldest first.
func (a *Accounts) Devices(ctx context.Context, accountID string) ([]domain.Device, error) {
	devices, err := a.store.Accounts.Devices(ctx, accountID)
	now := a.store.Accounts.Now()
	for i := range devices {
		if a.uses.has(devices[i].ID, repo.DayOf(now)) { // which may not have been saved yet
			devices[i].LastUsedOn = now.UTC().Truncate(24 * time.Hour)
		}
	}
	return devices, err
}

// Revoke ends one of the caller's devices. That may be the caller's own, and the last: signing out must always work.
func (a *Accounts) Revoke(ctx context.Context, caller Caller, deviceID string) error {
	defer a.EndRevoked(ctx, caller.ID)
	return a.store.Accounts.DeleteDevice(ctx, caller.ID, caller.TokenID, deviceID)
}
