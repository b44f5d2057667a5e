package live_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/live"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/view"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// secondInstance runs another service on the same database.
func secondInstance(t *testing.T, first *apptest.Service, recheckEvery time.Duration) *live.Hub {
	second := apptest.Open(t, first.Database, func(c *app.Config) { c.RecheckEvery = recheckEvery })
	second.Start()
	return second.Live
}

func awaitWake(t *testing.T, what string, watch *live.Watch) {
	t.Helper()
	pigtest.Eventually(t, what, func() bool { return len(watch.Changed) > 0 })
	<-watch.Changed
}

func TestANoticeAloneWakesAWatcherOnAnotherInstance(t *testing.T) {
	t.Parallel()
	s := apptest.Open(t, pigtest.PostgresURL(t))
	alice := s.Player("Alice")
	id := s.Launch(alice)
	watch := secondInstance(t, s, time.Hour).WatchGame(id)
	defer watch.Stop()
	pigtest.Eventually(t, "the other instance listens", func() bool {
		const listeners = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'"
		return pigtest.QueryText(t, s.Database, listeners) != "0"
	})
	for range 3 { // the one recheck, at the start, could explain only the first
		s.Play(alice, id, apptest.Bank(5))
		awaitWake(t, "a notice arrives", watch)
	}
}

func TestARecheckAloneWakesAWatcherWhoseNoticeWasLost(t *testing.T) {
	t.Parallel()
	s := apptest.Open(t, pigtest.PostgresURL(t))
	id := s.Launch(s.Player("Alice"))
	watch := secondInstance(t, s, time.Millisecond).WatchGame(id)
	defer watch.Stop()
	awaitWake(t, "the first recheck", watch)
	for _, unannounced := range []string{"UPDATE games SET version = version + 1", "UPDATE games SET version = version + 1", "DELETE FROM games"} {
		pigtest.Exec(t, s.Database, unannounced)
		awaitWake(t, "a recheck finds "+unannounced, watch)
	}
}

func TestTenThousandWatchersWhoWakeAtOnceAreAllServed(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		id := s.Launch(s.Player("Alice"))
		var (
			watchers sync.WaitGroup
			refused  atomic.Int32
		)
		wake := make(chan struct{})
		for range 10_000 {
			watchers.Go(func() {
				<-wake
				if result, err := s.View.Events(t.Context(), id, view.Place{}, 1); err != nil || len(result.Events) != 1 {
					refused.Add(1)
				}
			})
		}
		close(wake)
		watchers.Wait()
		if refused.Load() > 0 {
			t.Errorf("%d were refused", refused.Load())
		}
	})
}

func TestWatchersHearOfAMoveAndOfNoRefusal(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		alice := s.Player("Alice")
		id := s.Launch(alice)
		watch := s.Live.WatchGame(id)
		defer watch.Stop()
		if _, err := s.Referee.Play(t.Context(), alice, id, domain.Hold{}); err == nil || len(watch.Changed) != 0 {
			t.Errorf("a refusal gave %v and %d signals", err, len(watch.Changed))
		}
		s.Play(alice, id, apptest.Bank(5))
		if len(watch.Changed) != 1 {
			t.Error("a move gave no signal")
		}
	})
}
