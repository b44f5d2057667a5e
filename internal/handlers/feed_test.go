package handlers_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
)

// follower follows an account's feed.
type follower struct {
	*pigtest.Client
	cursor string
}

func (r *follower) path() string { return "/v1/players/me/changes?cursor=" + r.cursor }

// news reads until it is up to date, and gives each change as its game's id and status.
func (r *follower) news() (lines []string) {
	for {
		page := pigtest.Read[api.ChangePage](r.Get(r.path() + "&limit=7"))
		r.cursor = page.Cursor
		if len(page.Items) == 0 {
			return lines
		}
		lines = append(lines, each(page.Items, describe)...)
	}
}

func describe(change api.Change) string {
	if change.Game == nil {
		return fmt.Sprint(change.GameID, " removed ", *change.Removed)
	}
	return change.GameID + " " + change.Game.Status
}

func removed(id string) string { return id + " removed true" }

func TestTheFeedHasEachChangeOfTurnAndNoSingleRoll(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben := &follower{Client: s.player("Alice")}, &follower{Client: s.player("Ben")}
		equal(t, alice.news(), nil)
		game, own := alice.Launch(invite), alice.Launch(atTable).ID
		join(ben.Client, game).Want(200)
		equal(t, alice.news(), []string{own + " playing", game.ID + " playing"})
		equal(t, ben.news(), []string{game.ID + " playing"})

		alice.Play(game.ID, "commit", "").Want(200)
		alice.Play(game.ID, "roll", `{"faces": [4]}`).Want(200)
		equal(t, ben.news(), nil)
		held := alice.Play(game.ID, "hold", "").Move()
		equal(t, []*string{held.Game.Turn.PlayerID, held.Events[0].Turn.PlayerID}, []*string{&ben.ID, &ben.ID})
		equal(t, pigtest.Read[api.ChangePage](ben.Get(ben.path())).Items, []api.Change{{GameID: game.ID, Game: new(ben.Game(game.ID))}})

		bank(ben.Client, game.ID, 100)
		alice.Do("DELETE", "/v1/games/"+own, "").Want(204)
		equal(t, alice.news(), []string{game.ID + " finished", removed(own)})
		ben.Do("DELETE", "/v1/players/me", "").Want(204)
		equal(t, names(*pigtest.Read[api.ChangePage](alice.Get(alice.path())).Items[0].Game), []string{"Alice", "Deleted player"})
		pigtest.Check(t, s.Store.Sweep(t.Context()))
		equal(t, pigtest.QueryText(t, s.config.Database, "SELECT COUNT(DISTINCT player) FROM feed_items"), "1")
	})
}

func TestAFeedIsPagedPolledAndStreamedAlike(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice := &follower{Client: s.player("Alice")}
		want := each(make([]int, 60), func(int) string { return alice.Launch(atTable).ID + " playing" })
		equal(t, each(pigtest.Read[api.ChangePage](alice.Get(alice.path()+"&limit=1000")).Items, describe), want)
		equal(t, alice.news(), want)

		stream := alice.Follow("")
		var cursor string
		for _, line := range want {
			change, id, err := stream.NextChange()
			pigtest.Check(t, err)
			equal(t, describe(change), line)
			cursor = id
		}
		equal(t, cursor, alice.cursor)
		resumed, polled := alice.Follow(cursor), make(chan pigtest.Reply)
		go func() { polled <- alice.Get(alice.path() + "&wait=60") }()
		s.awaitStreams(3)
		id := alice.Launch(invite).ID
		for _, stream := range []*pigtest.Stream{stream, resumed} {
			change, _, err := stream.NextChange()
			pigtest.Check(t, err)
			equal(t, describe(change), id+" waiting")
		}
		equal(t, each(pigtest.Read[api.ChangePage](<-polled).Items, describe), []string{id + " waiting"})
	})
}

func TestACursorIsHonouredForNinetyDaysAndUntilARestore(t *testing.T) {
	const day = 24 * time.Hour
	onEach(t, func(t *testing.T, s *service) {
		alice := &follower{Client: s.player("Alice")}
		id := alice.Launch(atTable).ID
		alice.news()
		asleep := *alice
		alice.Do("DELETE", "/v1/games/"+id, "").Want(204)
		s.player("Ben").Get(alice.path()).Refused(400, "invalid_request")
		alice.Get(alice.path()+"00").Refused(400, "invalid_request")

		s.pass(90 * day)
		pigtest.Check(t, s.Store.Sweep(t.Context()))
		equal(t, alice.news(), []string{removed(id)})
		s.pass(3 * day)
		pigtest.Check(t, s.Store.Sweep(t.Context()))
		asleep.Get(asleep.path()).Refused(410, "cursor_expired")
		asleep.Get("/v1/players/me/stream", "Last-Event-ID", asleep.cursor).Refused(410, "cursor_expired")
		equal(t, alice.news(), nil)
		equal(t, (&follower{Client: alice.Client}).news(), nil)

		pigtest.Check(t, s.Close())
		pigtest.Check(t, repo.MarkRestored(t.Context(), repo.Options{Database: s.config.Database, Now: s.Now}))
		s.start()
		alice.Get(alice.path()).Refused(410, "cursor_expired")
	})
}
