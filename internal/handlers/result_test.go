package handlers_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

const aliceAndBen = `"seats": [{"name": "Alice", "external_id": "m17"}, {"name": "Ben"}]`

func putResult(who *pigtest.Client, id, fields string) pigtest.Reply {
	return who.Do("PUT", "/v1/results/"+url.PathEscape(id), "{"+fields+"}")
}

// withTurns gives the fields of a result between Alice and Ben.
func withTurns(points ...int) string {
	turns := each(points, func(p int) string { return fmt.Sprintf(`{"points": %d}`, p) })
	return aliceAndBen + `, "turns": [` + strings.Join(turns, ", ") + `]`
}

func gameIDs(who *pigtest.Client, query string) []string {
	games := pigtest.Read[api.GamePage](who.Get("/v1/games?" + query)).Items
	return each(games, func(game api.Game) string { return game.ID })
}

func TestAResultIsEnteredUndoneAndAmendedInOneGame(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad := s.player("Pad")
		first := putResult(pad, "g1", withTurns()).Want(201).Game()
		for _, edit := range []struct {
			fields, want string
		}{
			{withTurns(), "playing [0 0] []"},
			{withTurns(10, 20), "playing [10 20] [turn_ended turn_ended]"},
			{withTurns(10, 20), "playing [10 20] []"},
			{withTurns(10, 20, 90), "finished [100 20] [turn_ended game_finished]"},
			{withTurns(10), "playing [10 0] [undone]"},
			{withTurns(12, 5) + `, "stopped_by": "bell"`, "finished [12 5] [undone turn_ended turn_ended game_finished]"},
			{withTurns(12, 5) + `, "stopped_by": "abandoned"`, "abandoned [12 5] [undone game_abandoned]"},
			{withTurns(12, 5) + `, "stopped_by": "abandoned"`, "abandoned [12 5] []"},
			{withTurns(12, 5, 88), "finished [100 5] [undone turn_ended game_finished]"},
			{withTurns(12, 5, 88) + `, "played_at": "2026-03-01"`, "finished [100 5] [game_amended]"},
			{withTurns(12, 5, 88), "finished [100 5] []"},
			{`"seats": [{"name": "Ben"}, {"name": "Al"}], "turns": [{"rolls": [[6], [6]]}, {"resigned": 0}]`,
				"finished [12 0] [game_amended undone rolled rolled turn_ended resigned game_finished]"},
		} {
			before := pad.Game(first.ID).Version
			game := putResult(pad, "g1", edit.fields).Want(200).Game()
			equal(t, game.ID, first.ID)
			equal(t, fmt.Sprint(game.Status, " ", scores(game), types(pad.Log(game.ID)[before:])), edit.want)
		}
		checkLog(t, pad, first.ID)

		s.sweepAfter(2 * day) // when an Idempotency-Key would have been forgotten
		putResult(pad, "g1", withTurns(100)).Want(200)
		equal(t, winsOf(pad, ""), winsOf(pad, "?from=2026-03-01&to=2026-03-02"))
		equal(t, gameIDs(pad, "external_id=g1"), []string{first.ID})
	})
}

func TestAResultEndsTheSameWhateverWasDoneToItsGame(t *testing.T) {
	s := serve(t)
	pad, chance := s.player("Pad"), rand.New(rand.NewPCG(1, 2))
	id := putResult(pad, "g", withTurns()).Game().ID
	for range 60 {
		for range chance.IntN(4) {
			meddling := [][2]string{
				{"roll", `{"faces": [4]}`}, {"commit", ""}, {"undo", ""}, {"finish", ""}, {"abandon", ""},
				{"resign", `{"seat": 1}`}, {"corrections", `{"round": 1, "seat": 0, "points": 3}`},
			}[chance.IntN(7)]
			pad.Play(id, meddling[0], meddling[1])
		}
		points := make([]int, chance.IntN(6))
		for i := range points {
			points[i] = 2 + chance.IntN(2)
		}
		game := putResult(pad, "g", withTurns(points...)).Want(200).Game()
		equal(t, fmt.Sprint(game.ID, game.Status, game.Turn.Total), fmt.Sprint(id, "playing", 0))
		equal(t, fmt.Sprint(sheetPoints(pad, id)), fmt.Sprint(points))
	}
	putResult(pad, "g", withTurns(100)).Want(200)
	checkLog(t, pad, id)
}

func TestOtherRulesOrSeatsReplaceAResultsGame(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad := s.player("Pad")
		old := putResult(pad, "g", withTurns(100)+`, "played_at": "2026-03-01", "revision": 4`).Want(201).Game()
		for _, fields := range []string{
			withTurns(50) + `, "rules": {"target": 50}`, `"seats": [{"name": "Alice"}], "turns": []`,
		} {
			game := putResult(pad, "g", fields).Want(201).Game()
			pad.Get("/v1/games/" + old.ID).Want(404)
			equal(t, gameIDs(pad, ""), []string{game.ID})
			equal(t, *game.PlayedOn, "2026-03-01")
			old = game
		}
		equal(t, putResult(pad, "g", withTurns()+`, "revision": 3`).Want(200).Game().ID, old.ID)
	})
}

func TestTheHighestRevisionOfAResultStays(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad := s.player("Pad")
		pads := []*pigtest.Client{pad, pad}
		if s.Store.Shared() {
			pads[1] = pad.At(s.another().URL)
		}
		for round := range 4 {
			id := fmt.Sprint("g", round)
			atOnce(8, func(i int) pigtest.Reply {
				more := fmt.Sprintf(`, "revision": %d, "rules": {"target": %d}`, i, 100+i%3)
				reply := putResult(pads[i%2], id, withTurns(10+i)+more)
				equal(t, reply.Status/100, 2)
				return reply
			})
			games := gameIDs(pad, "external_id="+id)
			equal(t, len(games), 1)
			equal(t, scores(pad.Game(games[0])), []int{17, 0})
		}
		putResult(pad, "same", withTurns(5)+`, "revision": 1`)
		putResult(pad, "same", withTurns(5)+`, "revision": 3`)
		equal(t, scores(putResult(pad, "same", withTurns(6)+`, "revision": 2`).Want(200).Game()), []int{5, 0})
	})
}

func TestABadResultChangesNothing(t *testing.T) {
	s := serve(t)
	pad := s.player("Pad")
	game := putResult(pad, "g", withTurns(10)).Game()
	for fields, want := range map[string]string{
		withTurns(20, 1):     "422 /turns/1",
		withTurns(100, 5, 5): "422 /turns/1",
		aliceAndBen + `, "turns": [{"seat": 1, "points": 5}]`:     "422 /turns/0",
		aliceAndBen + `, "turns": [{"resigned": 2}]`:              "400 /turns/0",
		aliceAndBen + `, "turns": [{"resigned": 0, "points": 5}]`: "400 /turns/0",
		aliceAndBen + `, "turns": [{}]`:                           "400 /turns/0",
		withTurns() + `, "rules": {"dice": "server"}`:             "400 /rules/dice",
		withTurns() + `, "played_at": "2026-02-30"`:               "400 /played_at",
		`"seats": [{"kind": "me"}], "turns": []`:                  "400 /seats/0/kind",
	} {
		reply := putResult(pad, "g", fields)
		equal(t, fmt.Sprint(reply.Status, " ", *reply.Problem().Errors[0].Field), want)
	}
	equal(t, pad.Game(game.ID).Version, game.Version)
}

func TestAnExternalIDThatIsTaken(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Alice", "Ben")
		table := `"rules": {"dice": "table"}, `
		c.Launch(`{"external_id": "server", ` + aliceAndBen + `}`)
		c.Launch(`{"external_id": "account", ` + table + `"seats": [{"kind": "me"}]}`)
		for _, id := range []string{"twice", "twice", "once"} {
			c.Launch(`{"external_id": "` + id + `", ` + table + aliceAndBen + `}`)
		}
		c.Do("PATCH", "/v1/games/"+c.round(`{"table_size": 2}`).Games[0].ID, `{"external_id": "round"}`).Want(200)
		for _, id := range []string{"server", "account", "twice", "round"} {
			putResult(c.Client, id, withTurns()).Refused(409, "external_id_taken")
		}
		putResult(c.Client, "once", withTurns(5)).Want(200)
		putResult(s.player("Another"), "twice", withTurns()).Want(201)

		keeper, inLeague := s.player("Keeper"), `, "league_id": "`+leagueID(c)+`"`
		useKeeperCode(keeper, keeperCode(c.Client, c.path)).Want(200)
		putResult(keeper, "once", withTurns()+inLeague).Refused(409, "external_id_taken")
		equal(t, putResult(keeper, "new", withTurns()+inLeague).Want(201).Game().HostID, c.ID)
		putResult(keeper, "new", withTurns(100)+inLeague).Want(200)
	})
}

func leagueID(c club) string { return strings.TrimPrefix(c.path, "/v1/leagues/") }

func TestAnExternalIDInAPathStaysText(t *testing.T) {
	pad := serve(t).player("Pad")
	for _, id := range []string{"a/b", "100%", "%41", "a b+c?", "کیان", "a,b;c"} {
		equal(t, *putResult(pad, id, withTurns()).Want(201).Game().ExternalID, id)
	}
	putResult(pad, strings.Repeat("x", 129), withTurns()).Refused(400, "invalid_request")
}

// BenchmarkWholeGame stores a game of 25 turns, as a result and as a sheet.
func BenchmarkWholeGame(b *testing.B) {
	points, sheet := []int{}, "round,player,player_external_id,points\n"
	for round := 1; round <= 12; round++ {
		points = append(points, 8, 2)
		sheet += fmt.Sprintf("%d,Alice,m17,8\n%[1]d,Ben,,2\n", round)
	}
	points, sheet = append(points, 8), sheet+"13,Alice,m17,8\n"
	for _, way := range []struct{ name, method, path, kind, body string }{
		{"put", "PUT", "/v1/results/", "application/json", "{" + withTurns(points...) + "}"},
		{"import", "POST", "/v1/imports?external_id=", "text/csv", sheet},
	} {
		b.Run(way.name, func(b *testing.B) {
			service, err := app.Open(b.Context(), app.Config{
				Database: filepath.Join(b.TempDir(), "pig.db"), Log: slog.New(slog.DiscardHandler), Now: time.Now,
			})
			pigtest.Check(b, err)
			defer func() { pigtest.Check(b, service.Close()) }()
			_, token, err := service.Accounts.Create(b.Context(), "Pad")
			pigtest.Check(b, err)
			b.ReportAllocs()
			for id := 0; b.Loop(); id++ {
				request := httptest.NewRequest(way.method, fmt.Sprint(way.path, id), strings.NewReader(way.body))
				request.Header.Set("Authorization", "Bearer "+token)
				request.Header.Set("Content-Type", way.kind)
				reply := httptest.NewRecorder()
				service.Server.ServeHTTP(reply, request)
				pigtest.Equal(b, reply.Code, 201)
			}
		})
	}
}
