package handlers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestPagesOfStandingsMakeTheWholeTable(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		for i := range 12 { // with ties, namesakes, and one name in two spellings
			game := host.Launch(fmt.Sprintf(`{"rules": {"dice": "table"}, "first_seat": 0, "seats": [{"name": "Winner %d"},
				{"name": "Sam", "external_id": "%d"}, {"name": %q}]}`, i%5, i, []string{"Zoë", "ZOË"}[i%2]))
			bank(host, game.ID, 100)
		}
		const path = "/v1/players/me/standings"
		whole := pigtest.Read[api.Standings](host.Get(path))
		equal(t, each(whole.Items, func(line api.Standing) int { return line.Rank }),
			slices.Concat([]int{1, 1, 3, 3, 3}, slices.Repeat([]int{6}, 12), []int{18}))
		equal(t, []any{whole.Items[17].Name, whole.Items[17].Games, whole.NextCursor == nil}, []any{"ZOË", 12, true})
		for _, limit := range []int{1, 2, 4, 9, 18} {
			var lines []api.Standing
			for cursor := ""; ; {
				page := pigtest.Read[api.Standings](host.Get(fmt.Sprint(path, "?limit=", limit, cursor)))
				lines = append(lines, page.Items...)
				if page.NextCursor == nil {
					break
				}
				equal(t, len(page.Items), limit)
				cursor = "&cursor=" + *page.NextCursor
			}
			equal(t, lines, whole.Items)
		}
		host.Get(path+"?cursor=bnVsbA").Refused(400, "invalid_request")
	})
}

// Such games are read a few at a time, which a reply must not show.
func TestListsAndFeedsOfCrowdedGamesAreWhole(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		var ids []string
		for _, size := range []int{100, 100, 2, 60, 60, 2, 2, 100, 100} {
			var seats []string
			for seat := range size {
				seats = append(seats, fmt.Sprintf(`{"name": "Player %d"}`, seat))
			}
			ids = append(ids, host.Launch(`{"seats": [`+strings.Join(seats, ",")+`]}`).ID)
		}
		feed := pigtest.Read[api.ChangePage](host.Get("/v1/players/me/changes"))
		equal(t, each(feed.Items, func(c api.Change) string { return c.GameID }), ids)
		stream := host.Follow("")
		for _, id := range ids {
			change, _, err := stream.NextChange()
			pigtest.Check(t, err)
			equal(t, change.GameID, id)
		}
		slices.Reverse(ids)
		list := pigtest.Read[api.GamePage](host.Get("/v1/games?limit=7"))
		equal(t, each(list.Items, func(g api.Game) string { return g.ID }), ids[:7])
		equal(t, listed(host, "/v1/games?cursor="+*list.NextCursor), ids[7:])
	})
}

func TestEventsThatListManySeatsAllArrive(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	seats := func(format string) (all []string) {
		for seat := range 100 {
			all = append(all, fmt.Sprintf(format, seat))
		}
		return all
	}
	game := host.Launch(`{"rules": {"dice": "table"}, "seats": [` + strings.Join(seats(`{"name": "Player %d"}`), ",") + `]}`)
	for _, name := range []string{"Ann", "Ben", "Cy"} {
		renamed := seats(`{"index": %d, "name": "` + name + ` %[1]d"}`)
		host.Do("PATCH", "/v1/games/"+game.ID, `{"seats": [`+strings.Join(renamed, ",")+`]}`).Want(200)
		game = bank(host, game.ID, 5).Game
	}
	page, stream := pigtest.Read[api.EventPage](host.Get("/v1/games/"+game.ID+"/events")), host.Watch(game.ID, 0)
	equal(t, len(page.Items), game.Version)
	for i, listed := range page.Items {
		streamed, err := stream.Next()
		pigtest.Check(t, err)
		equal(t, []int{listed.Version, streamed.Version}, []int{i + 1, i + 1})
	}
}
