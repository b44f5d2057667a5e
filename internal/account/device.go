package account

import (
	"context"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Grant is a new token, which is shown only this once, with the account and the device that it is for.
type Grant struct {
	Player
	Token string
}

// newDevice gives a grant, and the row to store for it.
func (a *Accounts) newDevice(accountID, label string) (Grant, repo.Token) {
	text, row := a.newToken(accountID)
	row.Label = label
	return Grant{Player: Player{ID: accountID, TokenID: row.ID}, Token: text}, row
}

// AddDevice gives the caller's account one more token.
func (a *Accounts) AddDevice(ctx context.Context, caller Player, label string, key *repo.Key) (Grant, error) {
	label, err := domain.CleanLabel("/label", label)
	if err != nil {
		return Grant{}, err
	}
	add := func() (Grant, error) {
		grant, row := a.newDevice(caller.ID, label)
		return grant, a.store.AddDevice(ctx, caller.ID, caller.TokenID, row, key)
	}
	repeat := func(first repo.Outcome) (Grant, error) { return a.grantAgain(ctx, caller.ID, first) }
	return repo.Once(ctx, a.store, key, add, repeat)
}

// grantAgain answers the repeat of a request that made a device. The first token was not
// stored, so it gives a replacement: the device is the same, and whichever reply arrived works.
func (a *Accounts) grantAgain(ctx context.Context, accountID string, first repo.Outcome) (Grant, error) {
	stored, err := a.store.Player(ctx, accountID)
	if err != nil {
		return Grant{}, err
	}
	if stored == nil {
		return Grant{}, repo.ErrNoDevice
	}
	found := slices.IndexFunc(stored.Tokens, func(token repo.Token) bool { return first.IsAbout(token.ID) })
	if found < 0 {
		return Grant{}, repo.ErrNoDevice
	}
	device := Player{ID: accountID, Name: stored.Name, TokenID: stored.Tokens[found].ID}
	token, err := a.ReplaceToken(ctx, device, nil)
	return Grant{Player: device, Token: token}, err
}

// Devices lists an account's devices, oldest first.
func (a *Accounts) Devices(ctx context.Context, accountID string) ([]domain.Device, error) {
	devices, err := a.store.Devices(ctx, accountID)
	now := a.store.Now()
	for i := range devices {
		if a.uses.has(devices[i].ID, repo.DayOf(now)) { // which may not have been saved yet
			devices[i].LastUsedOn = now.UTC().Truncate(24 * time.Hour)
		}
	}
	return devices, err
}

// Revoke ends one of the caller's devices. That may be the caller's own, and the last: signing out must always work.
func (a *Accounts) Revoke(ctx context.Context, caller Player, deviceID string) error {
	defer a.endRevokedNow(ctx, caller.ID)
	return a.store.DeleteDevice(ctx, caller.ID, caller.TokenID, deviceID)
}
