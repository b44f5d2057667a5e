package test

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
)

// The limit itself is tested on a fake clock, in the engine. This shows that every waiter is let go, and that a retry is safe.
func TestMovesAreRefusedWhilePostgreSQLIsFrozenAndStoredOnceAfterwards(t *testing.T) {
	t.Parallel()
	const moves = 400
	relay := pigtest.NewRelay(t, pigtest.PostgresURL(t))
	c := serve(t, 1, relay.URL)
	host := pigtest.NewPlayer(t, c[0].URL, "Host")
	games := []string{host.Launch(endless).ID, host.Launch(endless).ID}
	roll := func(i int) (pigtest.Reply, error) {
		return host.Try(http.MethodPost, "/v1/games/"+games[i%2]+"/roll", "", "Idempotency-Key", fmt.Sprint("roll-", i))
	}
	var (
		replies  [moves]pigtest.Reply
		took     [moves]time.Duration
		accepted atomic.Bool
	)
	clients := newCrew(t)
	for i := range moves {
		if i == moves/4 { // some are caught at the lock, and one in mid-write
			clients.until("a move has been accepted", accepted.Load)
			relay.Freeze()
		}
		clients.run(func() (err error) {
			began := time.Now()
			replies[i], err = roll(i)
			took[i] = time.Since(began)
			if replies[i].Status == http.StatusOK {
				accepted.Store(true)
			}
			return err
		})
		time.Sleep(time.Millisecond)
	}
	clients.wait()
	t.Logf("the slowest reply took %v", slices.Max(took[:]))
	for _, reply := range replies[moves/4:] {
		wantUnavailable(t, reply)
	}

	relay.Thaw()
	for i := range moves {
		pigtest.Eventually(t, "the roll is taken", func() bool {
			reply, err := roll(i)
			return err == nil && reply.Status == http.StatusOK
		})
	}
	if stored := count(host.Log(games[0]), "rolled") + count(host.Log(games[1]), "rolled"); stored != moves {
		t.Errorf("%d rolls are stored", stored)
	}
}
