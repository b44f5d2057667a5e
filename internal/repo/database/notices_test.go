package database

import (
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/pig/internal/pigtest"
)

type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

// follow counts the notices of a topic, each of which must have the topic's own name for its id.
func follow(t *testing.T, db *DB, topic Topic) *atomic.Int32 {
	var (
		heard    atomic.Int32
		follower sync.WaitGroup
	)
	follower.Go(func() {
		db.Follow(t.Context(), topic, func(id string) {
			if id != string(topic) {
				t.Errorf("the follower of %s heard %s", topic, id)
			}
			heard.Add(1)
		})
	})
	t.Cleanup(follower.Wait)
	return &heard
}

func TestNoticesKeepToTheirTopicsAlsoThroughPgBouncer(t *testing.T) {
	t.Parallel()
	url := pigtest.PgBouncer(t, pigtest.PostgresURL(t))
	teller, listener := open(t, url), open(t, url)
	games, seeks := follow(t, listener, "games"), follow(t, listener, "seeks")
	pigtest.Eventually(t, "both topics are heard", func() bool {
		teller.Tell("games", "games")
		teller.Tell("seeks", "seeks")
		return games.Load() > 0 && seeks.Load() > 0
	})
}

func TestAListenerWhoseConnectionGoesSilentSaysSoAndListensAgain(t *testing.T) {
	t.Parallel()
	url := pigtest.PostgresURL(t)
	relay, log := pigtest.NewRelay(t, url), make(logLines, 16)
	teller, listener := open(t, url), open(t, relay.URL)
	listener.options.Log = slog.New(slog.NewTextHandler(log, nil))
	heard := follow(t, listener, "games")
	awaitNotice := func() {
		heard.Store(0)
		pigtest.Eventually(t, "a notice is heard", func() bool {
			teller.Tell("games", "games")
			return heard.Load() > 0
		})
	}
	awaitLog := func(text string) {
		pigtest.Eventually(t, "the log says "+text, func() bool { return len(log) > 0 && strings.Contains(<-log, text) })
	}
	awaitNotice()
	relay.Freeze()
	awaitLog("cannot LISTEN")
	relay.Thaw()
	awaitLog("again")
	awaitNotice()
}
