package account_test

import (
	"testing"

	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
)

func TestADeletedAccountsNewestGamesAreSettledAtOnceAndTheRestLater(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		alice, ben := s.Player("Alice"), s.Player("Ben")
		oldest := s.Launch(ben, alice)
		for range 200 {
			s.Launch(alice)
		}
		newest := s.Launch(ben, alice)
		left := func() int {
			page, err := s.View.List(t.Context(), domain.GameFilter{AccountID: alice.AccountID, Limit: 1000})
			pigtest.Check(t, err)
			return len(page.Games)
		}
		pigtest.Check(t, s.Accounts.Delete(t.Context(), alice.AccountID))
		if left() != 202-63 || s.Game(newest).Game.Status != domain.Finished || s.Game(oldest).Game.Status != domain.Playing {
			t.Errorf("%d games are left after the first page", left())
		}
		s.Start()
		pigtest.Eventually(t, "the rest are settled", func() bool { return left() == 2 && s.Game(oldest).Game.Status == domain.Finished })
	})
}
