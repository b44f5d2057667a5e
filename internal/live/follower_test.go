package live_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/league"
	"example.com/pig/internal/live"
	"example.com/pig/internal/pigtest"
)

func follow(t *testing.T, hub *live.Hub, accountID string) *live.Follower {
	t.Helper()
	follower, err := hub.Follow(t.Context(), accountID, "", true)
	pigtest.Check(t, err)
	t.Cleanup(follower.Stop)
	catchUp(t, follower)
	return follower
}

// catchUp gives the versions of the events that are new, and those of the games that the feed shows.
func catchUp(t *testing.T, follower *live.Follower) (events, items []int) {
	t.Helper()
	for hasMore := true; hasMore; {
		var (
			updates []live.Update
			err     error
		)
		updates, hasMore, err = follower.Next(t.Context())
		pigtest.Check(t, err)
		for _, update := range updates {
			if update.Move == nil {
				items = append(items, update.Item.Result.Game.Version)
				continue
			}
			for _, event := range update.Move.Events {
				events = append(events, event.Version)
			}
		}
	}
	return events, items
}

func TestReadersWithNoGapReadNothingFromTheDatabase(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		teacher := s.Player("Teacher")
		follower := follow(t, s.Live, teacher.AccountID)
		round, err := s.Leagues.StartRound(t.Context(), teacher, s.League(teacher, domain.TableDice, "A", "B").ID, league.Seating{TableSize: 2})
		pigtest.Check(t, err)
		game := round.Games[0]
		watch, poll := s.Live.WatchGame(game.Game.ID), s.Live.WatchAccount(teacher.AccountID)
		defer watch.Stop()
		defer poll.Stop()
		_, err = s.Live.MovesAfter(t.Context(), watch, game.Game.ID, game.PlaceAt(2), 8)
		pigtest.Check(t, err)
		page, err := s.Live.FeedAfter(t.Context(), poll, teacher.AccountID, "", 8)
		pigtest.Check(t, err)
		s.Play(teacher, game.Game.ID, domain.Roll{Faces: []int{6}})
		s.Play(teacher, game.Game.ID, domain.RingBell{})

		for _, table := range []string{"games", "feed_items", "league_members"} {
			pigtest.Exec(t, s.Database, fmt.Sprintf("ALTER TABLE %[1]s RENAME TO hidden_%[1]s", table))
			defer pigtest.Exec(t, s.Database, fmt.Sprintf("ALTER TABLE hidden_%[1]s RENAME TO %[1]s", table))
		}
		events, items := catchUp(t, follower)
		last := events[len(events)-1]
		pigtest.Equal(t, []any{len(events), items}, []any{last, []int{2, last}})
		moves, err := s.Live.MovesAfter(t.Context(), watch, game.Game.ID, game.PlaceAt(2), 8)
		pigtest.Check(t, err)
		page, err = s.Live.FeedAfter(t.Context(), poll, teacher.AccountID, page.Cursor, 8)
		pigtest.Check(t, err)
		pigtest.Equal(t, []int{len(moves), moves[1].Game.Version, page.Items[0].Result.Game.Version}, []int{2, last, last})
	})
}

func TestAReaderWhoFallsBehindFindsTheRestInTheDatabase(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		alice := s.Player("Alice")
		id := s.Launch(alice)
		follower := follow(t, s.Live, alice.AccountID)
		var want []int
		for range 50 {
			want = append(want, s.Play(alice, id, apptest.Bank(0)).Game.Version)
		}
		events, items := catchUp(t, follower)
		pigtest.Equal(t, [][]int{events, items}, [][]int{want, want[49:]})
	})
}

func TestAFollowerHasEveryMoveOfAnotherInstance(t *testing.T) {
	t.Parallel()
	s := apptest.Open(t, pigtest.PostgresURL(t))
	alice := s.Player("Alice")
	earlier := s.Launch(alice)
	follower := follow(t, secondInstance(t, s, 20*time.Millisecond), alice.AccountID)
	await := func(want ...int) {
		t.Helper()
		var got []int
		pigtest.Eventually(t, fmt.Sprint("versions ", want, " have come"), func() bool {
			events, _ := catchUp(t, follower)
			got = append(got, events...)
			return len(got) >= len(want)
		})
		pigtest.Equal(t, got, want)
	}
	s.Play(alice, earlier, domain.Roll{Faces: []int{6}})
	await(3)
	later := s.Launch(alice)
	await(1, 2)
	s.Play(alice, later, domain.Roll{Faces: []int{6}})
	s.Play(alice, later, domain.Abandon{Reason: domain.ByHost})
	await(3, 4)
}
