package retention_test

import (
	"testing"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/league"
	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

const day = 24 * time.Hour

func TestOldGamesAreRemovedAndTheRestSpared(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		alice, teacher := s.Player("Alice"), s.Player("Teacher")
		rated := s.Beat(alice, s.Player("Ben"))
		playing, corrected, abandoned := s.Launch(alice), s.Launch(alice), s.Launch(alice)
		s.Play(alice, playing, apptest.Bank(20))
		s.Play(alice, corrected, apptest.Bank(100))
		s.Play(alice, abandoned, domain.Abandon{Reason: domain.ByHost})
		class := s.League(teacher, domain.TableDice, "Cara", "Dan").ID
		round, err := s.Leagues.StartRound(t.Context(), teacher, class, league.Seating{TableSize: 2})
		pigtest.Check(t, err)
		inLeague := s.Play(teacher, round.Games[0].Game.ID, apptest.Bank(50)).Game.ID
		keptAfter := func(d time.Duration) (kept []string) {
			s.Clock.Pass(d)
			pigtest.Check(t, s.Retention.RemoveOld(t.Context()))
			for _, id := range []string{rated, abandoned, corrected, inLeague, playing} {
				if _, err := s.View.Game(t.Context(), id); domain.CodeOf(err) != domain.NotFound {
					pigtest.Check(t, err)
					kept = append(kept, id)
				}
			}
			return kept
		}

		pigtest.Equal(t, keptAfter(29*day), []string{rated, abandoned, corrected, inLeague, playing})
		s.Play(alice, corrected, domain.Correct{Round: 1, Turn: domain.WholeTurn{Points: new(102)}})
		seen, err := s.Live.Feed(t.Context(), alice.AccountID, "", 100)
		pigtest.Check(t, err)

		pigtest.Equal(t, keptAfter(2*day), []string{corrected, inLeague, playing})
		news, err := s.Live.Feed(t.Context(), alice.AccountID, seen.Cursor, 100)
		pigtest.Check(t, err)
		pigtest.Equal(t, len(news.Items), 2)
		for i, id := range []string{rated, abandoned} {
			pigtest.Equal(t, []any{news.Items[i].GameID, news.Items[i].Result.Game == nil}, []any{id, true})
		}
		ranks, _, err := s.Accounts.Leaderboard(t.Context(), "", "", 10)
		pigtest.Check(t, err)
		pigtest.Equal(t, []any{len(ranks), ranks[0].Name, ranks[0].Rank, ranks[1].Rank}, []any{2, "Alice", 1, 2})
		table, err := s.Leagues.Standings(t.Context(), class, domain.Counted{})
		pigtest.Check(t, err)
		pigtest.Equal(t, table[0].Name, round.Games[0].SeatNames()[0])
		pigtest.Equal(t, []domain.Merit{table[0].Merit, table[1].Merit}, []domain.Merit{{Games: 1, Wins: 1, Score: 50}, {Games: 1}})

		pigtest.Check(t, s.Leagues.Delete(t.Context(), teacher.AccountID, class))
		pigtest.Equal(t, keptAfter(29*day), []string{playing})
	}, func(c *app.Config) { c.KeepFor = 30 * day })
}
