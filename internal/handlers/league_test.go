package handlers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// club is a league and its owner.
type club struct {
	*pigtest.Client
	league api.League
	path   string
}

func (s *service) club(members ...string) club {
	owner := s.player("Teacher")
	roster := each(members, func(name string) string { return fmt.Sprintf(`{"name": %q}`, name) })
	body := fmt.Sprintf(`{"name": "4B", "rules": {"dice": "table", "target": 50}, "members": [%s]}`, strings.Join(roster, ","))
	league := pigtest.Read[api.League](owner.Post("/v1/leagues", body).Want(201))
	return club{owner, league, "/v1/leagues/" + league.ID}
}

func pupils(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf("Pupil %02d", i))
	}
	return names
}

func (c club) round(body string) api.Round {
	return pigtest.Read[api.Round](c.Post(c.path+"/rounds", body).Want(201))
}

func (c club) between(names ...string) string {
	seats := each(names, func(name string) string { return fmt.Sprintf(`{"name": %q}`, name) })
	return fmt.Sprintf(`{"league_id": %q, "seats": [%s]}`, c.league.ID, strings.Join(seats, ","))
}

func (c club) change(member int, body string) pigtest.Reply {
	return c.Do("PATCH", c.path+"/members/"+c.league.Members[member].ID, body)
}

func (c club) merge(member, into int) pigtest.Reply {
	return c.change(member, fmt.Sprintf(`{"merge_into": %q}`, c.league.Members[into].ID))
}

func (c club) table() []string {
	return each(pigtest.Read[api.LeagueStandings](c.Get(c.path+"/standings")).Items, func(line api.LeagueStanding) string {
		return fmt.Sprintf("%d %s %d/%d %d", line.Rank, line.Name, line.Wins, line.Games, line.Points)
	})
}

func TestSwissSeatsWinnersTogether(t *testing.T) {
	c := serve(t).club(pupils(8)...)
	var winners []string
	for _, game := range c.round(`{"table_size": 2, "pairing": "swiss"}`).Games {
		winners = append(winners, bank(c.Client, game.ID, 50).Game.Seats[0].Name)
	}
	second := c.round(`{"table_size": 2, "pairing": "swiss"}`).Games
	equal(t, slices.Sorted(slices.Values(append(names(second[0]), names(second[1])...))), slices.Sorted(slices.Values(winners)))
}

func TestGamesFollowTheRoster(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Siobahn", "Siobhan", "Ben", "=Cara", "Dan")
		first, second := c.Launch(c.between("siobahn", "Ben")).ID, c.Launch(c.between("Siobhan", "=Cara")).ID
		bank(c.Client, first, 50)
		bank(c.Client, second, 50)
		equal(t, c.table(), []string{"1 Siobahn 1/1 50", "1 Siobhan 1/1 50", "3 =Cara 0/1 0", "3 Ben 0/1 0", "5 Dan 0/0 0"})
		tag := c.Get("/v1/games/" + first).Header.Get("ETag")

		contains(t, c.merge(0, 2).Refused(400, "invalid_request").Detail, "have sat in the same game")
		c.merge(0, 0).Refused(400, "invalid_request")
		c.change(0, `{"name": "SIOBHAN"}`).Refused(400, "invalid_request")
		for range 2 {
			equal(t, pigtest.Read[api.Member](c.merge(0, 1)), c.league.Members[1])
		}
		c.merge(1, 2).Refused(400, "invalid_request") // they met in the game of the entry that is gone
		c.change(1, `{"name": "Siobhán", "external_id": "s1"}`).Want(200)
		equal(t, c.table(), []string{"1 Siobhán 2/2 100", "2 =Cara 0/1 0", "2 Ben 0/1 0", "4 Dan 0/0 0"})
		equal(t, winsOf(c.Client, "")[0], "Siobhán 2/2")
		seat := c.Get("/v1/games/"+first, "If-None-Match", tag).Game().Seats[0]
		equal(t, []string{seat.Name, *seat.MemberID}, []string{"Siobhán", c.league.Members[1].ID})
		contains(t, string(c.Get("/v1/games/"+first+"/sheet?format=csv").Body), "Siobhán")

		// It was Dan, and not Ben, who lost the first game.
		contains(t, c.Do("PATCH", "/v1/games/"+first, `{"seats": [{"index": 1, "name": "Don"}]}`).Refused(400, "invalid_request").Detail, "nearest: Dan")
		c.Do("PATCH", "/v1/games/"+first, `{"seats": [{"index": 1, "name": "Siobhán"}]}`).Refused(400, "invalid_request")
		c.Do("PATCH", "/v1/games/"+first, `{"played_at": "2020-01-01T00:00:00Z", "seats": [{"index": 1, "name": "dan"}]}`).Want(200)
		equal(t, c.table()[2:], []string{"2 Dan 0/1 0", "4 Ben 0/0 0"})
		checkLog(t, c.Client, first)

		anyone := pigtest.NewClient(t, s.URL, "")
		lacks(t, string(anyone.Get(c.path).Want(200).Body), `"s1"`)
		contains(t, string(c.Get(c.path).Body), `"s1"`)
		csv := string(anyone.Get(c.path+"/standings?from=2021-01-01T00:00:00Z", "Accept", "text/csv").Want(200).Body)
		contains(t, csv, fmt.Sprintf("1,%s,Siobhán,1,1,50\n2,%s,'=Cara,1,0,0", c.league.Members[1].ID, c.league.Members[3].ID))
		rematch := c.Play(first, "rematch", "").Game()
		equal(t, []any{names(rematch), rematch.LeagueID}, []any{[]string{"Siobhán", "Dan"}, (*string)(nil)})

		c.Do("DELETE", c.path, "").Want(204)
		anyone.Get(c.path+"/standings").Refused(404, "not_found")
		equal(t, c.Play(first, "undo", "").Move().Game.Status, "playing")
	})
}

func TestGamesAndImportsJoinALeague(t *testing.T) {
	s := serve(t)
	c, stranger := s.club("Siobhan", "Ben Okri", "Cara"), s.player("Stranger")
	late := pigtest.Read[api.Member](c.Post(c.path+"/members", `{"name": "Dan"}`, key, "late").Want(201))
	equal(t, pigtest.Read[api.Member](c.Post(c.path+"/members", `{"name": "Dan"}`, key, "late").Want(201)), late)
	c.Post(c.path+"/members", `{"name": "dan "}`).Refused(400, "invalid_request")

	game := c.Launch(fmt.Sprintf(`{"league_id": %q, "rules": {"target": 9}, "seats": [{"member_id": %q}, {"name": "cara"}]}`, c.league.ID, late.ID))
	equal(t, []any{names(game), game.Rules.Target, game.Rules.Dice}, []any{[]string{"Dan", "Cara"}, 9, "table"})
	for body, detail := range map[string]string{
		c.between("Siobahn", "Cara"): "Siobahn is not on the roster. The nearest: Siobhan,",
		c.between("Ben", "Cara"):     "The nearest: Ben Okri,",
		c.between("Cara", "CARA"):    "Cara has another seat",
		fmt.Sprintf(`{"league_id": %q, "seats": [{"kind": "me"}]}`, c.league.ID):     "are its members",
		fmt.Sprintf(`{"league_id": %q, "seats": [{"member_id": "x"}]}`, c.league.ID): "no member with this id",
		fmt.Sprintf(`{"seats": [{"name": "Dan", "member_id": %q}]}`, late.ID):        "no league_id",
	} {
		contains(t, c.Post("/v1/games", body).Refused(400, "invalid_request").Detail, detail)
	}
	stranger.Post("/v1/games", c.between("Cara", "Dan")).Refused(403, "forbidden")
	stranger.Get("/v1/games?league_id="+strings.Repeat("0", 16)+c.league.ID[16:]).Refused(404, "not_found")

	into := "league_id=" + c.league.ID
	contains(t, upload(c.Client, into, []byte("Round,Siobahn,Cara\n1,50,\n")).Problem().Detail, "The nearest: Siobhan")
	upload(stranger, into, []byte("Round,Siobhan,Cara\n1,50,\n")).Refused(403, "forbidden")
	equal(t, upload(c.Client, into, []byte("Round,siobhan,Cara\n1,50,\n")).Game().Status, "finished")
	equal(t, c.table()[0], "1 Siobhan 1/1 50")
	entered(c.Client, 20)
	equal(t, strings.Count(string(c.Get("/v1/exports?"+into).Body), "\n"), 2)
}

func TestLeaguesAreListedChangedAndLimited(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club(pupils(500)...)
		c.Post(c.path+"/members", `{"name": "One more"}`).Refused(409, "quota_reached")
		changed := pigtest.Read[api.League](c.Do("PATCH", c.path, `{"name": "5B", "rules": {"variant": "hog"}}`))
		equal(t, []any{changed.Name, changed.Rules.Variant, changed.Rules.Target}, []any{"5B", "hog", 50})
		equal(t, pigtest.Read[api.League](c.Get(c.path)), changed)
		c.Do("PATCH", c.path, `{"rules": {"rated": true}}`).Refused(400, "invalid_request")
		c.Post("/v1/leagues", `{"name": "6B", "members": [{"name": "Sam"}, {"name": "sam"}]}`).Refused(400, "invalid_request")

		second := pigtest.Read[api.League](c.Post("/v1/leagues", `{"name": "6B"}`, key, "6B").Want(201))
		equal(t, pigtest.Read[api.League](c.Post("/v1/leagues", `{"name": "6B"}`, key, "6B").Want(201)), second)
		page := pigtest.Read[api.LeaguePage](c.Get("/v1/leagues?limit=1"))
		equal(t, page.Items, []api.League{second})
		equal(t, pigtest.Read[api.LeaguePage](c.Get("/v1/leagues?cursor="+*page.NextCursor)), api.LeaguePage{Items: []api.League{changed}})
		equal(t, len(pigtest.Read[api.AccountExport](c.Get("/v1/players/me/export")).Leagues), 2)
	})
}

// The client fails a test on any status that the contract does not list, so this cannot be shown without HTTP.
func TestARepeatOfCreatingADeletedLeagueIsNotFound(t *testing.T) {
	teacher := serve(t).player("Teacher")
	league := pigtest.Read[api.League](teacher.Post("/v1/leagues", `{"name": "4B"}`, key, "4B").Want(201))
	teacher.Do("DELETE", "/v1/leagues/"+league.ID, "").Want(204)
	teacher.Post("/v1/leagues", `{"name": "4B"}`, key, "4B").Refused(404, "not_found")
}
