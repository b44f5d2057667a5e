package handlers_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

const rated = `{"rules": {"rated": true, "move_seconds": 60}, "seats": [{"kind": "me"}, {"kind": "open"}]}`

// playARound has each player of a game with server dice finish one turn.
func playARound(game api.Game, players ...*pigtest.Client) api.Game {
	for game.Turn.Round == 1 {
		action := "roll"
		if game.Turn.RollCount > 0 {
			action = "hold"
		}
		game = players[game.Turn.Seat].Play(game.ID, action, "").Move().Game
	}
	return game
}

// recount works out an account's figures from the sheets of its finished games.
func recount(who *pigtest.Client, name string) api.PlayerStats {
	stats, points := api.PlayerStats{PlayerID: who.ID, Name: name}, 0
	for _, id := range listed(who, "/v1/games?status=finished") {
		game := who.Game(id)
		seat := slices.IndexFunc(game.Seats, func(s api.Seat) bool { return s.PlayerID != nil && *s.PlayerID == who.ID })
		stats.Games++
		if slices.Contains(game.Winners, seat) {
			stats.Wins++
		}
		for _, row := range pigtest.Read[api.Sheet](who.Get("/v1/games/" + id + "/sheet")).Rows {
			if row.Seat != seat {
				continue
			}
			run := len(row.Rolls)
			if row.Outcome == "bust" {
				stats.Busts, run = stats.Busts+1, run-1
			}
			stats.Turns, points = stats.Turns+1, points+row.Points
			stats.BestTurn, stats.LongestRun = max(stats.BestTurn, row.Points), max(stats.LongestRun, run)
		}
	}
	stats.BustRate, stats.AverageTurn = float64(stats.Busts)/float64(stats.Turns), float64(points)/float64(stats.Turns)
	return stats
}

func TestTotalsEqualARecountAfterUndosAndDeletions(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, random := s.player("Alice"), s.player("Ben"), rand.New(rand.NewPCG(1, 2))
		for i := range 12 {
			game := alice.Launch(`{"rules": {"dice": "table", "target": 25}, "seats": [{"kind": "me"}, {"kind": "open"}]}`)
			if i%3 == 0 {
				game = alice.Play(game.ID, "start", "").Move().Game
			} else {
				game = join(ben, game).Game()
			}
			for game.Status == "playing" {
				rolls := ""
				for range random.IntN(5) {
					rolls += fmt.Sprintf("[%d], ", 2+random.IntN(5))
				}
				game = []*pigtest.Client{alice, ben}[game.Turn.Seat].Play(game.ID, "turns", fmt.Sprintf(`{"rolls": [%s[%d]]}`, rolls, 1+random.IntN(3))).Move().Game
				if random.IntN(3) == 0 {
					game = alice.Play(game.ID, "undo", "").Move().Game
				}
			}
			switch i {
			case 3:
				alice.Do("DELETE", "/v1/games/"+game.ID, "").Want(204)
			case 4:
				alice.Play(game.ID, "undo", "").Want(200)
			}
		}
		for name, who := range map[string]*pigtest.Client{"Alice": alice, "Ben": ben} {
			want := recount(who, name)
			equal(t, pigtest.Read[api.PlayerStats](s.anyone.Get("/v1/players/"+who.ID+"/stats")), want)
			table := pigtest.Read[api.Standings](alice.Get("/v1/players/me/standings")).Items
			line := table[slices.IndexFunc(table, func(s api.Standing) bool { return s.Name == name })]
			equal(t, []int{line.Games, line.Wins, line.Turns, line.Busts, line.BestTurn}, []int{want.Games, want.Wins, want.Turns, want.Busts, want.BestTurn})
		}
		equal(t, recount(alice, "Alice").Games, 10)
		equal(t, pigtest.Read[api.Leaderboard](alice.Get("/v1/leaderboard")).Items, nil) // a typed-in win rates nobody
	})
}

func TestOnlyAFewGamesADayCountBetweenTheSameAccounts(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben := s.player("Alice"), s.player("Ben")
		lose := func() []api.Rating {
			ben.Play(playARound(join(ben, alice.Launch(rated)).Game(), alice, ben).ID, "resign", "").Want(200)
			return pigtest.Read[api.Leaderboard](s.anyone.Get("/v1/leaderboard")).Items
		}
		equal(t, lose(), []api.Rating{
			{Rank: 1, PlayerID: alice.ID, Name: "Alice", Rating: 1516, Games: 1, Wins: 1, Provisional: true},
			{Rank: 2, PlayerID: ben.ID, Name: "Ben", Rating: 1484, Games: 1, Provisional: true},
		})
		lose()
		third := lose()
		equal(t, lose(), third)
		s.pass(24 * time.Hour)
		equal(t, lose()[0].Games, 4)
		ben.Do("DELETE", "/v1/players/me", "").Want(204)
		equal(t, len(pigtest.Read[api.Leaderboard](s.anyone.Get("/v1/leaderboard")).Items), 1)
	})
}

func TestStandingsGoByExternalIDThenNameOverAPeriod(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Teacher")
		for day, seats := range []string{
			`{"name": "Sam", "external_id": "1"}, {"name": "Zoë"}`,
			`{"name": "Samuel", "external_id": "1"}, {"name": "Sam", "external_id": "2"}`,
			`{"name": "ZOË"}, {"name": "Samuel", "external_id": "1"}`,
		} {
			bank(host, host.Launch(fmt.Sprintf(`{"rules": {"dice": "table"}, "seats": [%s], "played_at": "2026-03-0%dT12:00:00+02:00"}`, seats, day+1)).ID, 100)
		}
		table := func(query string) []string {
			return each(pigtest.Read[api.Standings](host.Get("/v1/players/me/standings"+query)).Items, func(s api.Standing) string {
				return fmt.Sprintf("%d %s %d/%d", s.Rank, s.Name, s.Wins, s.Games)
			})
		}
		equal(t, table(""), []string{"1 Samuel 2/3", "2 ZOË 1/2", "3 Sam 0/1"})
		equal(t, table("?from=2026-03-02T10:00:00Z&to=2026-03-03T10:00:00Z"), []string{"1 Samuel 1/1", "2 Sam 0/1"})
	})
}
