package account_test

import (
	"strings"
	"testing"

	"example.com/pig/internal/account"
	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func onEach(t *testing.T, test func(t *testing.T, accounts *account.Accounts)) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) { test(t, s.Accounts) })
}

func works(t *testing.T, accounts *account.Accounts, token string) bool {
	t.Helper()
	_, err := accounts.Authenticate(t.Context(), token)
	if err != nil && domain.CodeOf(err) != domain.Unauthenticated {
		t.Fatal(err)
	}
	return err == nil
}

func TestOnlyTheNewestReplacementsWaitAndTheFirstUsedWins(t *testing.T) {
	onEach(t, func(t *testing.T, accounts *account.Accounts) {
		alice, first, err := accounts.Create(t.Context(), "Alice")
		pigtest.Check(t, err)
		var replacements []string
		for range 17 {
			token, err := accounts.ReplaceToken(t.Context(), alice, nil)
			pigtest.Check(t, err)
			replacements = append(replacements, token)
		}
		if works(t, accounts, replacements[0]) || !works(t, accounts, first) {
			t.Error("the oldest of 17 replacements should be gone, and the token in use should work")
		}
		again, err := accounts.Authenticate(t.Context(), replacements[1])
		if err != nil || again != alice {
			t.Errorf("the replacement is %+v, and the token was %+v: %v", again, alice, err)
		}
		if works(t, accounts, first) || works(t, accounts, replacements[16]) || !works(t, accounts, replacements[1]) {
			t.Error("only the replacement that was used should work")
		}
	})
}

func TestATokenIsGoodForItsOwnAccountUntilThatIsDeleted(t *testing.T) {
	onEach(t, func(t *testing.T, accounts *account.Accounts) {
		alice, hers, err := accounts.Create(t.Context(), "Alice")
		pigtest.Check(t, err)
		ben, his, err := accounts.Create(t.Context(), "Ben")
		pigtest.Check(t, err)
		waiting, err := accounts.ReplaceToken(t.Context(), alice, nil)
		pigtest.Check(t, err)
		if !works(t, accounts, hers) || works(t, accounts, strings.Replace(hers, alice.ID, ben.ID, 1)) {
			t.Error("a token should work with its own account's id only")
		}
		pigtest.Check(t, accounts.Delete(t.Context(), alice.ID))
		if works(t, accounts, hers) || works(t, accounts, waiting) || !works(t, accounts, his) {
			t.Error("a deletion should end that account's tokens, and no others")
		}
		if _, err := accounts.ReplaceToken(t.Context(), alice, nil); domain.CodeOf(err) != domain.Unauthenticated {
			t.Errorf("a request that was already under way got %v", err)
		}
	})
}

func TestNobodyTakesTheNameOfADeletedAccount(t *testing.T) {
	onEach(t, func(t *testing.T, accounts *account.Accounts) {
		alice, _, err := accounts.Create(t.Context(), "Deleted players")
		pigtest.Check(t, err)
		for _, name := range []string{"Deleted player", " DELETED  PLAYER", "Deleted\u00a0pla\u200byer."} {
			_, _, created := accounts.Create(t.Context(), name)
			_, renamed := accounts.Change(t.Context(), alice, name, "")
			if domain.CodeOf(created) != domain.InvalidRequest || domain.CodeOf(renamed) != domain.InvalidRequest {
				t.Errorf("%q: got %v and %v", name, created, renamed)
			}
		}
	})
}
