package handlers_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

func readToEnd(t *testing.T, stream *pigtest.Stream) (events []api.Event) {
	for {
		event, err := stream.Next()
		if errors.Is(err, io.EOF) {
			return events
		}
		pigtest.Check(t, err)
		events = append(events, event)
	}
}

func TestAStreamGivesTheLogAndThenEndsForGood(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		game := host.Launch(onScreen)
		stream := s.anyone.Watch(game.ID, 0)
		equal(t, stream.Header.Get("X-Accel-Buffering"), "no")
		game = pigtest.PlayOut(game, host)
		log := host.Log(game.ID)
		equal(t, readToEnd(t, stream), log)
		equal(t, readToEnd(t, s.anyone.Watch(game.ID, 7)), log[7:])
		// 204 is what stops a browser from reconnecting. Its header wins over the URL that it first used.
		s.anyone.Get("/v1/games/"+game.ID+"/stream?after=0", "Last-Event-ID", fmt.Sprint(game.Version)).Want(204)
	})
}

// table is all that a client which knows no rule keeps.
type table struct {
	Scores []int
	Turn   *api.Turn
}

func (d *table) draw(e api.Event) {
	switch {
	case e.Scores != nil:
		d.Scores = e.Scores
	case e.Seats != nil:
		d.Scores = make([]int, len(e.Seats))
	case e.Score != nil:
		d.Scores[*e.Seat] = *e.Score
	}
	d.Turn = e.Turn
}

func TestTheTableCanBeDrawnFromTheStreamAlone(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	id := host.Launch(`{"rules": {"dice": "table", "variant": "two_dice", "target": 30, "ending": "last_turn_for_everyone", "move_seconds": 60},
		"seats": [{"name": "A", "team": "x"}, {"kind": "open"}, {"name": "B"}, {"name": "C", "team": "x"}]}`).ID
	stream, drawn, version := s.anyone.Watch(id, 0), table{}, 0
	for _, move := range [][2]string{
		{"start"}, {"commit"}, {"roll", `{"faces": [3, 4]}`}, {"hold"}, {"turns", `{"points": 9}`}, {"roll", `{"faces": [1, 1]}`},
		{"undo"}, {"resign"}, {"turns", `{"points": 30}`}, {"turns", `{"points": 0}`}, {"undo"}, {"turns", `{"points": 40}`},
	} {
		game := host.Play(id, move[0], move[1]).Move().Game
		for version < game.Version {
			event, err := stream.Next()
			pigtest.Check(t, err)
			drawn.draw(event)
			version = event.Version
		}
		equal(t, drawn, table{scores(game), game.Turn})
	}
}

func (s *service) awaitStreams(n float64) {
	s.t.Helper()
	pigtest.Eventually(s.t, fmt.Sprint(n, " streams are open"), func() bool { return s.anyone.Metric("pig_open_streams") == n })
}

func TestALongPollWaitsForTheNextEvent(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		id := host.Launch(atTable).ID
		path := "/v1/games/" + id + "/events?after=2&wait="
		equal(t, pigtest.Read[api.EventPage](s.anyone.Get(path+"1")).Items, nil)

		polled := make(chan pigtest.Reply)
		go func() { polled <- s.anyone.Get(path + "60") }()
		s.awaitStreams(1)
		moved := bank(host, id, 5)
		equal(t, pigtest.Read[api.EventPage](<-polled).Items, moved.Events)
	})
}

func TestAClientThatHangsUpIsNoFailure(t *testing.T) {
	s := serve(t)
	id := s.player("Host").Launch(atTable).ID
	ctx, hangUp := context.WithCancel(t.Context())
	go func() {
		_, _ = s.anyone.API.ListEventsWithResponse(ctx, id, &api.ListEventsParams{After: new(2), Wait: new(60)})
	}()
	s.awaitStreams(1)
	hangUp()
	pigtest.Eventually(t, "it is logged", func() bool { return linesWith(s.log.String(), `"status":499`) != "" })
	lacks(t, s.log.String(), "internal")
}

func TestPagesOfEventsJoinUpInsideLongMoves(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		id := host.Launch(`{"rules": {"dice": "table", "target": 10000}, "seats": [{"name": "A"}]}`).ID
		rolls := "[2]"
		for range 150 {
			rolls += ", [3]"
		}
		want := append(host.Log(id), host.Play(id, "turns", `{"rolls": [`+rolls+`]}`).Move().Events...)
		var got []api.Event
		for cursor := new("0"); cursor != nil; {
			page := pigtest.Read[api.EventPage](host.Get("/v1/games/" + id + "/events?limit=17&cursor=" + *cursor))
			got, cursor = append(got, page.Items...), page.NextCursor
		}
		equal(t, got, want)
		host.Get("/v1/games/"+id+"/events?after=9999").Refused(410, "cursor_expired")
	})
}

func TestStreamsAreCappedAndTheirPlacesComeBack(t *testing.T) {
	s := serve(t, func(c *app.Config) { c.MaxStreams = 2 })
	host := s.player("Host")
	id := host.Launch(atTable).ID
	first, second := s.anyone.Watch(id, 2), s.anyone.Watch(id, 2)
	refused := s.anyone.Get("/v1/games/" + id + "/stream")
	refused.Refused(503, "unavailable")
	equal(t, refused.Header.Get("Retry-After"), "1")
	first.Close()
	s.awaitStreams(1)
	host.Do("DELETE", "/v1/games/"+id, "").Want(204)
	equal(t, readToEnd(t, second), nil)
	s.awaitStreams(0)
}
