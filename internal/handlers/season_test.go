package handlers_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func sendSeason(who *pigtest.Client, query, file string, headers ...string) pigtest.Reply {
	return who.Post("/v1/imports/batch?"+query, file, append(headers, "Content-Type", "application/octet-stream")...)
}

func importSeason(who *pigtest.Client, query, file string, headers ...string) api.SeasonImport {
	return pigtest.Read[api.SeasonImport](sendSeason(who, query, file, headers...).Want(200))
}

// statuses reads like "ccs", for two games created and one skipped.
func statuses(season api.SeasonImport) string {
	return strings.Join(each(season.Items, func(item api.ImportedGame) string { return item.Status[:1] }), "")
}

func seasonOf(games int) string {
	var text strings.Builder
	text.WriteString("game,date,player,points\n")
	for game := range games {
		fmt.Fprintf(&text, "%d,2026-03-14,Ana,%d\n%[1]d,,Bo,100\n", game+1, 2+game%50)
	}
	return text.String()
}

// playAnyGame launches a game at random and plays some of it, with all that a table can do but run out of time.
func playAnyGame(host *pigtest.Client, chance *rand.Rand) {
	pick := func(choices ...string) string { return choices[chance.IntN(len(choices))] }
	called := []string{"Zoë", "=1+1", "007", "Total", "Аня", "a;=b", "'t Hooft", "''", "Winner", `Sam, "the Ham"`}
	inTeams := chance.IntN(4) == 0
	var seats []string
	for _, who := range chance.Perm(len(called))[:1+chance.IntN(4)] {
		seat := fmt.Sprintf(`{"name": %q`, called[who])
		if who%2 == 0 {
			seat += fmt.Sprintf(`, "external_id": "0%d"`, who)
		}
		if inTeams {
			seat += fmt.Sprintf(`, "team": %q`, pick("Red", "+Blue"))
		}
		seats = append(seats, seat+"}")
	}
	dice := pick("table", "table", "server")
	game := host.Launch(fmt.Sprintf(`{"rules": {"dice": %q, "variant": %q, "ending": %q, "target": %d}, "seats": [%s], "first_seat": %d %s %s}`,
		dice, pick("pig", "two_dice", "big_pig", "hog"), pick("first_to_target", "last_turn_for_everyone", "finish_round"), 20+chance.IntN(30),
		strings.Join(seats, ","), chance.IntN(len(seats)),
		pick("", `, "external_id": "night-7"`, `, "external_id": "=A1"`), pick("", `, "played_at": "2020-03-14T19:30:15.25+02:00"`)))

	// A move that the rules refuse changes nothing. A game without a turn has no rows, so each has one.
	play := func(action, body string) { host.Play(game.ID, action, body) }
	turn := func() {
		if dice == "table" {
			play("turns", pick(`{"points": 0}`, `{"points": 8}`, `{"points": 25}`))
			return
		}
		play("roll", "")
		play("roll", `{"dice_count": 2}`)
		play("hold", "")
	}
	for range chance.IntN(8) {
		switch chance.IntN(10) {
		case 0:
			play("resign", fmt.Sprintf(`{"seat": %d}`, chance.IntN(len(seats))))
		case 1:
			play("undo", "")
		case 2:
			play("corrections", fmt.Sprintf(`{"round": 1, "seat": %d, "points": 12, "drop_later": true}`, chance.IntN(len(seats))))
		case 3:
			host.Do("PATCH", "/v1/games/"+game.ID, `{"external_id": "amended", "played_at": "2019-12-31T23:59:59Z", "seats": [{"index": 0, "name": "Siobhan"}]}`)
		default:
			turn()
		}
	}
	turn()
	if ending := pick("finish", "finish", "abandon", "", ""); ending != "" {
		play(ending, "")
	}
}

// seasonOn gives all of an account's games that a sheet carries, and its standings.
func seasonOn(host *pigtest.Client) (season []any) {
	for _, item := range pigtest.Read[api.GameExport](host.Get("/v1/exports?format=json")).Items {
		game := item.Game
		seats := each(game.Seats, func(seat api.Seat) []any { return []any{seat.Name, seat.Team, seat.ExternalID, seat.Score} })
		byBell := game.Reason != nil && *game.Reason == "bell"
		season = append(season, []any{
			item.Rows, seats, game.PlayedAt, game.ExternalID, game.Status, byBell, game.Winners, game.Rules.Variant, game.Rules.Target, game.Rules.Ending,
		})
	}
	return append(season, pigtest.Read[api.Standings](host.Get("/v1/players/me/standings")))
}

func TestASeasonGoesOutAndComesBackTheSame(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		const games = 60
		host, chance := s.player("Host"), rand.New(rand.NewPCG(1, uint64(len(t.Name()))))
		for range games {
			playAnyGame(host, chance)
			s.pass(1234 * time.Millisecond)
		}
		want := seasonOn(host)
		for _, format := range []string{"csv", "xlsx"} {
			file := string(host.Get("/v1/exports?format=" + format).Want(200).Body)
			equal(t, statuses(importSeason(host, "", file)), strings.Repeat("s", games))

			newcomer := open(t, pigtest.SQLiteFile(t)).player("Host")
			imported := importSeason(newcomer, "", file)
			equal(t, imported.Warnings, []api.Warning{})
			equal(t, statuses(imported), strings.Repeat("c", games))
			equal(t, seasonOn(newcomer), want)
			equal(t, statuses(importSeason(newcomer, "", file)), strings.Repeat("s", games))
		}
	})
}

// playAnyRound plays a round of a league at random, and rings its bell.
func (c club) playAnyRound(chance *rand.Rand) {
	round := c.round(fmt.Sprintf(`{"table_size": %d}`, 2+chance.IntN(4)))
	for _, game := range round.Games {
		for range chance.IntN(7) {
			c.Play(game.ID, "turns", fmt.Sprintf(`{"points": %d}`, 10*chance.IntN(5))) // refused once the game is won
		}
	}
	c.Post(fmt.Sprintf("%s/rounds/%d/finish", c.path, round.Number), "").Want(200)
	mended := round.Games[chance.IntN(len(round.Games))]
	c.Play(mended.ID, "corrections", fmt.Sprintf(`{"round": 1, "seat": %d, "points": 33, "drop_later": true}`, chance.IntN(2)))
	c.Play(mended.ID, "finish", "") // in case the correction took the win away
}

func TestALeagueGoesOutAndComesBackWithTheSameStandings(t *testing.T) {
	roster := append(pupils(9), "=1+1", "007", "Total", "Zoë")
	c, chance := serve(t).club(roster...), rand.New(rand.NewPCG(1, 2))
	for range 8 {
		c.playAnyRound(chance)
	}
	roster[0] = "Аня"
	c.change(0, `{"name": "Аня"}`).Want(200)
	played := string(c.Get("/v1/exports?format=json&league_id=" + c.league.ID).Body)
	contains(t, played, `"reason":"bell"`)
	contains(t, played, `"points":33`)

	for _, format := range []string{"csv", "xlsx"} {
		file := c.Get("/v1/exports?league_id=" + c.league.ID + "&format=" + format).Want(200).Body
		elsewhere := open(t, pigtest.SQLiteFile(t)).club(roster...)
		equal(t, importSeason(elsewhere.Client, "league_id="+elsewhere.league.ID, string(file)).Warnings, []api.Warning{})
		equal(t, elsewhere.table(), c.table())
	}
}

func TestASeasonJoinsALeague(t *testing.T) {
	s := serve(t)
	c := s.club("Ana", "Bo", "Cy")
	into := "league_id=" + c.league.ID
	const season = "game,external_id,variant,player,points\n1,x,pig,Ana,50\n2,,hog,cy,9\n2,,,Bo,50\n"
	contains(t, sendSeason(c.Client, into, season+"3,,,Anna,5\n").Refused(422, "invalid_sheet").Detail, "Row 5: Game 3: Anna is not on the roster.")
	sendSeason(s.player("Stranger"), into, season).Refused(403, "forbidden")

	// The owner's game outside the league is no business of a keeper's, even with the same external id.
	private := upload(c.Client, "external_id=x", []byte("A,B\n5,6\n")).Game()
	keeper := s.player("Keeper")
	keeper.Post("/v1/keepers", string(c.Post(c.path+"/keeper-code", "").Want(201).Body)).Want(200)
	reply := sendSeason(keeper, into, season).Want(200)
	lacks(t, string(reply.Body), private.ID)
	equal(t, statuses(pigtest.Read[api.SeasonImport](reply)), "cc")
	equal(t, statuses(importSeason(c.Client, into, season)), "ss")
	equal(t, c.table(), []string{"1 Ana 1/1 50", "1 Bo 1/1 50", "3 Cy 0/1 9"})

	file := c.Get(c.path + "/standings?format=xlsx").Want(200)
	equal(t, file.Header.Get("Content-Disposition"), "attachment; filename=pig-standings.xlsx")
	equal(t, c.Get(c.path+"/standings", "Accept", file.Header.Get("Content-Type")).Header.Get("Content-Type"), file.Header.Get("Content-Type"))
	equal(t, cellsOf(t, file.Body)[1], []string{"1", c.league.Members[0].ID, "Ana", "1", "1", "50"})
}

func TestExportsAndStandingsFilterByVariant(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Ana", "Bo")
		into := "league_id=" + c.league.ID
		importSeason(c.Client, into, "game,variant,player,points\n1,pig,Ana,50\n2,hog,Bo,50\n")
		for _, path := range []string{"/v1/exports?", "/v1/exports?" + into + "&", "/v1/exports?format=json&", "/v1/players/me/standings?"} {
			body := string(c.Get(path + "variant=hog").Want(200).Body)
			contains(t, body, "Bo")
			lacks(t, body, "Ana")
		}
		table := pigtest.Read[api.LeagueStandings](c.Get(c.path + "/standings?variant=hog")).Items
		equal(t, each(table, func(line api.LeagueStanding) string { return fmt.Sprint(line.Name, line.Games) }), []string{"Bo1", "Ana0"})
		for accept, want := range map[string]string{"application/json": "application/json", "*/*": "text/csv", "": "text/csv"} {
			contains(t, c.Get("/v1/exports", "Accept", accept).Header.Get("Content-Type"), want)
		}
	})
}

func TestASeasonPastALimitStoresNothing(t *testing.T) {
	host := serve(t, withLimits).player("Host")
	padding := strings.Repeat(strings.Repeat(" ", 1023)+"\n", 15<<10)
	equal(t, statuses(importSeason(host, "", "game,player,points\n1,Ana,5\n"+padding)), "c")
	sendSeason(host, "", seasonOf(1)+padding+padding[:1<<20]).Refused(413, "too_large")
	equal(t, len(listed(host, "/v1/games?")), 1)
}

func TestAnImportsOutcomesFaultsAndWarningsAreInItsReply(t *testing.T) {
	host, sheet := serve(t).player("Host"), "external_id,date,player,points\ntable-1,2026-03-14,Ana,5\n"
	fault := sendSeason(host, "", seasonOf(1)+"2,,Ana,1\n").Refused(422, "invalid_sheet").Errors[0]
	equal(t, []any{*fault.Game, *fault.Row}, []any{"2", 4})
	equal(t, importSeason(host, "dry_run=true", sheet).Items, []api.ImportedGame{{ExternalID: new("table-1"), Status: "created"}})

	first := upload(host, "", []byte(sheet)).Want(201).Game()
	equal(t, *upload(host, "dry_run=true", []byte(sheet)).Game().Warnings[0].Code, "duplicate")
	equal(t, host.Game(first.ID).Warnings, nil)
	equal(t, importSeason(host, "", sheet, key, "spring").Items, []api.ImportedGame{{GameID: &first.ID, ExternalID: new("table-1"), Status: "skipped"}})
	sendSeason(host, "", seasonOf(1), key, "spring").Refused(422, "idempotency_key_reused")
}
