package moderation_test

import (
	"sync"
	"testing"

	"example.com/pig/internal/account"
	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/moderation"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func setBan(t *testing.T, s *apptest.Service, who referee.Request, banned bool) {
	t.Helper()
	_, _, err := s.Moderation.Moderate(t.Context(), who.AccountID, moderation.Measures{Banned: &banned})
	pigtest.Check(t, err)
}

// atTable gives a game with real dice.
func atTable(seats ...domain.Seat) domain.Setup {
	return domain.Setup{Rules: domain.DefaultRules().With(domain.RulesPatch{Dice: new(domain.TableDice)}), Seats: seats}
}

var (
	me   = domain.Seat{Kind: domain.PlayerSeat}
	open = domain.Seat{Kind: domain.OpenSeat}
)

func waiting(s *apptest.Service, who referee.Request) int {
	return s.Count(domain.GameFilter{AccountID: who.AccountID, Status: domain.Waiting})
}

func awaitWithdrawal(t *testing.T, s *apptest.Service) {
	t.Helper()
	pigtest.Eventually(t, "it is out of all its games", func() bool {
		return pigtest.QueryText(t, s.Database, "SELECT COUNT(*) FROM players WHERE ban_cleanup_pending") == "0"
	})
}

func TestDeletingABannedAccountIsNoWayRoundTheBan(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		signIn := account.SignIn{
			Identity: domain.Identity{Issuer: domain.OperatorIssuer, Subject: "troll"}, Name: new("Troll"),
			AllowSignUp: func() error { return nil },
		}
		grant, err := s.Accounts.SignIn(t.Context(), signIn)
		pigtest.Check(t, err)
		troll := referee.Request{Caller: domain.Caller{AccountID: grant.ID}}
		s.Presence.Arrive(grant.ID, "phone")
		s.Beat(troll, s.Player("Alice"))
		setBan(t, s, troll, true)
		pigtest.Check(t, s.Accounts.Delete(t.Context(), troll.AccountID))

		ranks, _, err := s.Accounts.Leaderboard(t.Context(), "", "", 10)
		pigtest.Check(t, err)
		profile, err := s.Accounts.Profile(t.Context(), ranks[0].AccountID)
		pigtest.Check(t, err)
		pigtest.Equal(t, []any{len(ranks), ranks[0].Name, ranks[0].Rank, profile.Rating.Rank}, []any{1, "Alice", 1, 1})

		_, err = s.Accounts.SignIn(t.Context(), signIn)
		apptest.Refused(t, err, domain.Banned)
		setBan(t, s, troll, false)
		_, err = s.Accounts.SignIn(t.Context(), signIn)
		pigtest.Check(t, err)
	})
}

func TestABanIsSeenThroughAfterARestart(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		troll := s.Player("Troll")
		for range 70 {
			s.LaunchWith(atTable(me, open), troll)
		}
		setBan(t, s, troll, true)
		pigtest.Equal(t, waiting(s, troll), 6)
		s.Restart(0)
		awaitWithdrawal(t, s)
		pigtest.Equal(t, waiting(s, troll), 0)
	})
}

func TestNoGameThatRacesABanKeepsTheBannedAccount(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		s.Start()
		troll := s.Player("Troll")
		var launches sync.WaitGroup
		launch := func() {
			if _, err := s.Referee.Create(t.Context(), troll, atTable(me, open)); err != nil && domain.CodeOf(err) != domain.Banned {
				t.Error(err)
			}
		}
		for range 4 {
			launches.Go(func() {
				for range 8 {
					launch()
				}
			})
		}
		launch()
		setBan(t, s, troll, true)
		launches.Wait()
		awaitWithdrawal(t, s)
		record, err := s.Moderation.Record(t.Context(), troll.AccountID)
		pigtest.Check(t, err)
		pigtest.Equal(t, []any{record.BannedAt, waiting(s, troll)}, []any{s.Clock.Now(), 0})
	})
}
