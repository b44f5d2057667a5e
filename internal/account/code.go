package account

import (
	"context"
	"crypto/rand"
	"strings"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// The lengths of codes, without their dashes. Each character is 5 random bits.
const (
	linkCodeLength     = 16
	recoveryCodeLength = 24
)

// newCode gives letters and digits of base 32, in groups of four.
func newCode(length int) string {
	text := rand.Text()
	var groups []string
	for i := 0; i < length; i += 4 {
		groups = append(groups, text[i:i+4])
	}
	return strings.Join(groups, "-")
}

// tidyCode forgives case, dashes and spaces, and the digits that base 32 leaves out for looking like letters.
func tidyCode(code string) string {
	tidy := strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B")
	return tidy.Replace(strings.ToUpper(strings.TrimSpace(code)))
}

func hashOfCode(code string) []byte { return hashOf(tidyCode(code)) }

// UseCode signs a device in with a link code or a recovery code.
func (a *Accounts) UseCode(ctx context.Context, code, label string, key *domain.IdempotencyKey) (Grant, error) {
	label, err := domain.CleanLabel("/label", label)
	if err != nil {
		return Grant{}, err
	}
	isRecovery := len(tidyCode(code)) == recoveryCodeLength
	findAccount, use := a.store.Accounts.AccountOfLink, a.store.Accounts.UseLink
	if isRecovery {
		findAccount, use = a.store.Accounts.AccountOfRecoveryCode, a.store.Accounts.UseRecoveryCode
	}
	hash := hashOfCode(code)
	accountID, err := findAccount(ctx, hash)
	if err != nil {
		return Grant{}, err
	}
	first := func() (grant Grant, err error) {
		defer a.EndRevoked(ctx, accountID) // a device may have made way
		grant, token := a.newDevice(accountID, label)
		grant.Name, err = use(ctx, repo.CodeSignIn{AccountID: accountID, Hash: hash, Token: token, Key: key})
		return grant, err
	}
	repeat := func(outcome repo.Outcome) (Grant, error) {
		if !isRecovery {
			return Grant{}, repo.ErrBadCode // one use means one token, whatever the key
		}
		return a.grantAgain(ctx, accountID, outcome)
	}
	return repo.Once(ctx, a.store.Accounts, key, first, repeat)
}
