package test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestSlowClientsAreTimedOutButStreamsAreNot(t *testing.T) {
	t.Parallel()
	url := serve(t, 1, pigtest.SQLiteFile(t))[0].URL
	host := pigtest.NewPlayer(t, url, "Host")
	game := host.Launch(endless)
	stream := host.Watch(game.ID, game.Version)
	slow := map[string]*wire{
		"says nothing":         dial(t, url),
		"stops in its headers": dial(t, url).send("GET /healthz HTTP/1.1\r\nHost: pig\r\n"),
		"stops in its body":    dial(t, url).beginRoll(game.ID, host.Token).send("{"),
	}
	host.Play(game.ID, "commit", "").Want(http.StatusOK) // the slow roll does not hold the game
	for name, client := range slow {
		if _, err := io.Copy(io.Discard, client.in); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a client that %s was never dropped", name)
		}
	}
	host.Play(game.ID, "roll", fmt.Sprintf(`{"expected_version":%d}`, game.Version+1)).Want(http.StatusOK)
	for _, want := range []string{"roll_committed", "rolled"} {
		if event, err := stream.Next(); err != nil || event.Type != want {
			t.Fatalf("the stream gave %q and %v, not %s", event.Type, err, want)
		}
	}
}

func TestAStalledReaderHoldsUpNobodyAndIsDropped(t *testing.T) {
	// These make some 6 MB of events, which is more than the sockets between will hold.
	const turns, rollsATurn = 50, 1000
	t.Parallel()
	c := serve(t, 1, pigtest.SQLiteFile(t))
	host := pigtest.NewPlayer(t, c[0].URL, "Host")
	game := host.Launch(`{"rules":{"dice":"table"},"seats":[{"name":"Alice"},{"name":"Ben"}]}`)
	longBust := `{"rolls":[` + strings.Repeat("[2],", rollsATurn-1) + `[1]]}`
	for range turns {
		host.Play(game.ID, "turns", longBust).Want(http.StatusOK)
	}
	keen, stalled := host.Watch(game.ID, host.Game(game.ID).Version), dial(t, c[0].URL)
	pigtest.Check(t, stalled.SetReadBuffer(4096))
	stalled.openStream(game.ID, 0)

	// If the stalled reader held anyone up, one move would last until it was dropped.
	began, longest := time.Now(), time.Duration(0)
	pigtest.Eventually(t, "the stalled reader is dropped", func() bool {
		time.Sleep(100 * time.Millisecond)
		sent := time.Now()
		rolled := host.Play(game.ID, "roll", `{"faces":[2]}`).Move()
		event, err := keen.Next()
		pigtest.Check(t, err)
		longest = max(longest, time.Since(sent))
		sameEvents(t, "the streamed events", []api.Event{event}, rolled.Events)
		return c.metric(t, "pig_open_streams") == 1
	})
	if stall := time.Since(began); longest > stall*3/4 {
		t.Errorf("a move took %v of the stall's %v to reach a watcher", longest, stall)
	}
}
