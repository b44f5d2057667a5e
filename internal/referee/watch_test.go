package referee_test

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo/repotest"
	"example.com/pig/metrics"
)

// secondInstance runs another referee on a hall's database.
func (h *hall) secondInstance(recheckEvery time.Duration) *hall {
	other := openHall(h.t, h.database, h.clock)
	other.Referee = referee.New(referee.Config{
		Store: other.store, Solver: other.solver, Metrics: metrics.New("test"), Log: slog.New(slog.DiscardHandler),
		Now: h.clock.Now, RecheckEvery: recheckEvery,
	})
	other.run()
	return other
}

func awaitWake(t *testing.T, what string, watch referee.Watch) {
	t.Helper()
	pigtest.Eventually(t, what, func() bool { return len(watch.Changed) > 0 })
	<-watch.Changed
}

func TestANoticeAloneWakesAWatcherOnAnotherInstance(t *testing.T) {
	t.Parallel()
	h := openHall(t, pigtest.PostgresURL(t), &repotest.Clock{})
	alice := h.player("Alice")
	id := h.launch(0, alice)
	watch := h.secondInstance(time.Hour).Watch(id)
	defer watch.Stop()
	pigtest.Eventually(t, "the other instance listens", func() bool {
		const listeners = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'"
		return pigtest.QueryText(t, h.database, listeners) != "0"
	})
	for range 3 { // the one recheck, at the start, could explain only the first
		h.play(alice, id, bank(5))
		awaitWake(t, "a notice arrives", watch)
	}
}

func TestARecheckAloneWakesAWatcherWhoseNoticeWasLost(t *testing.T) {
	t.Parallel()
	h := openHall(t, pigtest.PostgresURL(t), &repotest.Clock{})
	id := h.launch(0, h.player("Alice"))
	watch := h.secondInstance(time.Millisecond).Watch(id)
	defer watch.Stop()
	awaitWake(t, "the first recheck", watch)
	for _, unannounced := range []string{"UPDATE games SET version = version + 1", "UPDATE games SET version = version + 1", "DELETE FROM games"} {
		pigtest.Exec(t, h.database, unannounced)
		awaitWake(t, "a recheck finds "+unannounced, watch)
	}
}

func TestTenThousandWatchersWhoWakeAtOnceAreAllServed(t *testing.T) {
	onEach(t, func(t *testing.T, h *hall) {
		id := h.launch(0, h.player("Alice"))
		var (
			watchers sync.WaitGroup
			refused  atomic.Int32
		)
		wake := make(chan struct{})
		for range 10_000 {
			watchers.Go(func() {
				<-wake
				if result, err := h.Events(t.Context(), id, referee.Place{}, 1); err != nil || len(result.Events) != 1 {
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
