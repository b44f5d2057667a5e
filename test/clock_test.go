package test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

const overdueGames = 1000

// leaveOverdue launches games with an hour on the clock, through a service that believes it is two hours ago.
func leaveOverdue(t testing.TB, database string) (games [overdueGames]api.Game) {
	const launchers = 20
	service, err := app.Open(t.Context(), app.Config{
		Database: database, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return time.Now().Add(-2 * time.Hour) },
	})
	pigtest.Check(t, err)
	defer func() { pigtest.Check(t, service.Close()) }()
	server := httptest.NewServer(service.Server)
	defer server.Close()

	all, clients := &phones{t: t, chance: newChance(), home: server.URL, urls: []string{server.URL}}, newCrew(t)
	for first := range launchers {
		host := all.signUp()
		clients.run(func() (err error) {
			for i := first; i < len(games) && err == nil; i += launchers {
				_, err = host.call(http.MethodPost, "/v1/games", `{"rules":{"move_seconds":3600},"seats":[{"name":"Alice"},{"name":"Ben"}]}`, &games[i])
			}
			return err
		})
	}
	clients.wait()
	return games
}

func TestClocksThatRanOutDuringAnOutageAreSettledOnce(t *testing.T) {
	pigtest.Databases(t, func(t *testing.T, database string) {
		games, restarted := leaveOverdue(t, database), time.Now().Truncate(time.Millisecond)
		c := serve(t, 1, database)
		c.awaitMetric(t, "pig_timeouts_total", len(games))
		reader := pigtest.NewClient(t, c[0].URL, "")
		for _, game := range &games {
			since := reader.Log(game.ID)[game.Version:]
			if len(since) != 1 || since[0].Type != "turn_ended" || *since[0].Outcome != "timed_out" {
				t.Fatalf("want one timeout, got %+v", since)
			}
			if deadline := since[0].Turn.Deadline; deadline.Before(restarted.Add(time.Hour)) {
				t.Fatalf("the next seat has until %v, which is not a whole hour", deadline)
			}
		}
		c.awaitMetric(t, "pig_stalled_games", 0)
		c.verify(t, len(games))
	})
}
