package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

const twoSams = `"seats": [{"name": "Sam", "external_id": "u1"}, {"name": "Sam", "external_id": "u2"}]`

// ranked gives the names and games of a host's standings.
func ranked(host *pigtest.Client, query string) string {
	lines := pigtest.Read[api.Standings](host.Get("/v1/players/me/standings" + query)).Items
	return strings.Join(each(lines, func(line api.Standing) string { return fmt.Sprint(line.Name, " ", line.Games) }), ", ")
}

func TestSeatsAreToldApartAndFoundByExternalID(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Alice", "Ben")
		sams := putResult(c.Client, "g", twoSams+`, "turns": [{"points": 100}]`).Want(201).Game()
		equal(t, ranked(c.Client, ""), "Sam 1, Sam 1")
		equal(t, scores(upload(c.Client, "", c.Get("/v1/games/"+sams.ID+"/sheet?format=csv").Body).Game()), []int{100, 0})
		c.Post("/v1/games", `{"seats": [{"name": "Sam", "external_id": "u1"}, {"name": "Sam"}]}`).Want(400)
		c.Do("PATCH", "/v1/games/"+sams.ID, `{"seats": [{"index": 1, "external_id": "u1"}]}`).Want(400)

		c.change(0, `{"external_id": "u9"}`).Want(200)
		inLeague := `, "turns": [], "league_id": "` + leagueID(c) + `"`
		byID := putResult(c.Client, "l", `"seats": [{"external_id": "u9"}, {"name": "Ben"}]`+inLeague).Want(201).Game()
		equal(t, names(byID), []string{"Alice", "Ben"})
		contains(t, putResult(c.Client, "l", `"seats": [{"external_id": "u8"}]`+inLeague).Problem().Detail, "no member")

		table := c.round(`{"table_size": 2}`).Games[0]
		equal(t, gameIDs(c.Client, "seat_external_id=u9"), []string{table.ID, byID.ID})
		equal(t, gameIDs(c.Client, "seat_external_id=u9&league_id="+leagueID(c)), []string{table.ID, byID.ID})
		equal(t, gameIDs(s.player("Another"), "seat_external_id=u9"), nil)
		c.Do("PATCH", "/v1/games/"+sams.ID, `{"seats": [{"index": 1, "external_id": "u3"}]}`).Want(200)
		equal(t, gameIDs(c.Client, "seat_external_id=u3&status=finished"), []string{sams.ID})
	})
}

func TestAnErasedSeatIsInNoReply(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad := s.player("Pad")
		hook := subscribe(t, pad, "")
		s.stopBackgroundWork()
		launch := `{"external_id": "g", "rules": {"dice": "table"}, "seats": [{"name": "Alise"}, {"name": "Ben"}]}`
		id := pad.Post("/v1/games", launch, "Idempotency-Key", "k").Game().ID
		path := "/v1/games/" + id
		putResult(pad, "g", withTurns(100)).Want(200)
		game := pad.Do("PATCH", path, `{"seats": [{"index": 0, "erase": true}]}`).Game()
		equal(t, names(game), []string{"Former player", "Ben"})
		equal(t, ranked(pad, ""), "Ben 1")
		equal(t, gameIDs(pad, "seat_external_id=m17"), nil)
		checkLog(t, pad, id)

		s.Start()
		hook.await(game.Version)
		shown := fmt.Sprintf("%s %s", hook.bodies, pad.Post("/v1/games", launch, "Idempotency-Key", "k").Body)
		for _, read := range []string{path + "/events", path + "/sheet", "/v1/exports", me + "/export", me + "/changes"} {
			shown += string(pad.Get(read).Want(200).Body)
		}
		lacks(t, shown, "Ali")
		lacks(t, shown, `"m17"`)

		pad.Do("PATCH", path, `{"seats": [{"index": 0, "name": "Alice"}]}`).Want(400)
		for _, later := range [][2]string{
			{aliceAndBen, "Former player, Ben"},
			{`"seats": [{"name": "Ally"}, {"name": "Ben"}]`, "Former player, Ben"},
			{`"seats": [{"name": "Ben"}, {"name": "Alice", "external_id": "m17"}]`, "Ben, Former player"},
			{`"seats": [{"name": "Alice", "external_id": "m17"}, {"name": "B"}, {"name": "C"}]`, "Former player, B, C"},
			{`"seats": [{"name": "Alice", "external_id": "m17"}, {"name": "B"}, {"name": "D"}]`, "Former player, B, D"},
		} {
			game := putResult(pad, "g", later[0]+`, "turns": [{"points": 100}]`).Game()
			equal(t, strings.Join(names(game), ", "), later[1])
			lacks(t, string(pad.Get("/v1/games/"+game.ID+"/events").Body), "Al")
			checkLog(t, pad, game.ID)
		}
	})
}

func TestAnErasedSeatLeavesItsLeaguesStandings(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Alice", "Ben")
		fields := withTurns(100) + `, "league_id": "` + leagueID(c) + `"`
		path := "/v1/games/" + putResult(c.Client, "g", fields).Game().ID
		c.Do("PATCH", path, `{"seats": [{"index": 0, "erase": true}]}`).Want(200)
		equal(t, names(putResult(c.Client, "g", fields).Want(200).Game()), []string{"Former player", "Ben"})
		lacks(t, string(c.Get(path+"/events").Body), "Alice")
		for _, line := range pigtest.Read[api.LeagueStandings](c.Get(c.path + "/standings")).Items {
			equal(t, line.Wins, 0)
		}
	})
}

func TestOneNameOnTwoKeyboardsIsOnePerson(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		upload(host, "", []byte("player,points\nWeiß,50\nکیان,5\nWEISS,2\nكيان,5\nWeiss,50\n")).Want(201)
		upload(host, "", []byte("player,points\nWEISS,50\nكيان,5\nWEISS,50\n")).Want(201)
		equal(t, ranked(host, ""), "WEISS 2, كيان 2")
	})
}

func TestTwoMembersWhoseNamesBecameOnePlayOn(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Weiß", "Ben")
		c.change(1, `{"name": "WEISS"}`).Want(400)
		pigtest.Exec(t, s.config.Database, "UPDATE league_members SET name = 'Weiss' WHERE name = 'Ben'")
		c.change(1, `{"active": true}`).Want(200)
		c.round(`{"table_size": 2}`)
		seats := `"seats": [{"name": "weiss"}, {"name": "Weiß"}], "turns": [], "league_id": "` + leagueID(c) + `"`
		equal(t, names(putResult(c.Client, "g", seats).Game()), []string{"Weiss", "Weiß"})
	})
}

func TestADayIsTheSameDayEverywhere(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		game := upload(host, "", []byte("date,player,points\n2026-03-01,Day,100\n")).Want(201).Game()
		equal(t, *game.PlayedOn, "2026-03-01")
		checkLog(t, host, game.ID)
		timed := upload(host, "played_at=2026-03-01T00:00:00Z", []byte("player,points\nTimed,100\n")).Game()
		equal(t, timed.PlayedOn, nil)
		for query, want := range map[string]string{
			"from=2026-03-01T00:00:00-05:00&to=2026-04-01T00:00:00-04:00": "Day 1",
			"from=2026-02-01T00:00:00-05:00&to=2026-03-01T00:00:00-05:00": "Timed 1",
			"from=2026-03-01T00:00:00+13:00&to=2026-03-02T00:00:00+13:00": "Day 1, Timed 1",
			"from=2026-03-01T12:00:00Z":                                   "Day 1",
			"from=2026-03-01&to=2026-03-02":                               "Day 1, Timed 1",
			"to=2026-03-01":                                               "",
			"from=2026-03-02":                                             "",
		} {
			equal(t, ranked(host, "?"+query), want)
			equal(t, strings.Contains(string(host.Get("/v1/exports?"+query).Body), "Day"), strings.Contains(want, "Day"))
		}
		host.Get("/v1/exports?from=March").Refused(400, "invalid_request")

		for _, format := range []string{"csv", "xlsx"} {
			other := s.player("Other")
			importSeason(other, "", string(host.Get("/v1/exports?format="+format).Body))
			days := each(gameIDs(other, ""), func(id string) string { return wire.Value(other.Game(id).PlayedOn) })
			equal(t, days, []string{"", "2026-03-01"})
		}
		equal(t, host.Do("PATCH", "/v1/games/"+game.ID, `{"played_at": "2026-03-01T00:00:00Z"}`).Game().PlayedOn, nil)
	})
}
