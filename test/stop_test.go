package test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestADrainingInstanceFailsReadinessAndServesOn(t *testing.T) {
	t.Parallel()
	service := serve(t, 1, pigtest.SQLiteFile(t), "PIG_DRAIN_FOR=1h")[0]
	host := pigtest.NewPlayer(t, service.URL, "Host")
	game := host.Launch(endless)
	stream := host.Watch(game.ID, game.Version)

	service.Terminate()
	pigtest.Eventually(t, "readiness fails", func() bool { return host.Get("/readyz").Status == http.StatusServiceUnavailable })
	host.Get("/healthz").Want(http.StatusOK)
	rolled := host.Play(game.ID, "roll", "").Move()
	event, err := stream.Next()
	pigtest.Check(t, err)
	sameEvents(t, "the streamed events", []api.Event{event}, rolled.Events[:1])
}

func TestAStopFinishesMovesAndClosesStreams(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		c := serve(t, 1, database, "PIG_DRAIN_FOR=50ms")
		service, host := c[0], pigtest.NewPlayer(t, c[0].URL, "Host")
		game := host.Launch(endless)
		stream := host.Watch(game.ID, game.Version)
		poll := dial(t, service.URL).send("GET /v1/games/%s/events?wait=60&after=%d HTTP/1.1\r\nHost: pig\r\n\r\n", game.ID, game.Version)
		c.awaitMetric(t, "pig_open_streams", 2)
		roll := dial(t, service.URL).beginRoll(game.ID, host.Token)

		service.Terminate()
		if _, err := stream.Next(); !errors.Is(err, io.EOF) {
			t.Errorf("the stream should end cleanly, not with %v", err)
		}
		poll.reply(http.StatusOK)
		pigtest.Eventually(t, "the port is closed", func() bool { return pigtest.Status(service.URL+"/healthz") == 0 })
		var rolled api.MoveResult
		pigtest.Check(t, json.NewDecoder(roll.send("{}").reply(http.StatusOK)).Decode(&rolled))
		if code := service.Wait(); code != 0 {
			t.Errorf("the exit code is %d:\n%s", code, service.Log())
		}

		service.Restart()
		sameEvents(t, "the last move's events", rolled.Events, host.At(service.URL).Log(game.ID)[game.Version:])
	})
}
