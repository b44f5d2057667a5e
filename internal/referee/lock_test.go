package referee

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
)

func TestTheWaitForALockComesOutOfTheRequestsPatience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var games locks
		releaseFirst, _ := games.lock(t.Context(), "first")
		releaseSecond, _ := games.lock(t.Context(), "second")
		defer releaseSecond()
		time.AfterFunc(3*time.Second, releaseFirst)

		request, arrived := dbwait.Begin(t.Context()), time.Now()
		if _, err := games.lock(request, "first"); err != nil {
			t.Fatal(err)
		}
		if _, err := games.lock(request, "second"); domain.CodeOf(err) != domain.Unavailable || time.Since(arrived) != dbwait.Full {
			t.Errorf("got %v after %v", err, time.Since(arrived))
		}
		dbwait.Renew(request)
		if _, _ = games.lock(request, "second"); time.Since(arrived) != 2*dbwait.Full {
			t.Errorf("a stream's next wait ended at %v", time.Since(arrived))
		}
	})
}
