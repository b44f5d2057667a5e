package handlers_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

func (s *service) profile(who *pigtest.Client) api.Profile {
	return pigtest.Read[api.Profile](s.anyone.Get("/v1/players/" + who.ID))
}

func (s *service) ratingOf(who *pigtest.Client) float64 { return *s.profile(who).Rating }

func (s *service) players(n int) []*pigtest.Client {
	return each(make([]int, n), func(int) *pigtest.Client { return s.player("Somebody") })
}

func ratingChanges(game api.Game) []float64 {
	return each(game.Seats, func(seat api.Seat) float64 { return *seat.RatingChange })
}

// winAtTable has all but the first of some players resign a rated game, and gives the last one's reply.
func winAtTable(players ...*pigtest.Client) api.Game {
	game := match(`{"rated": true}`, players...)
	for _, loser := range players[1:] {
		game = loser.Play(game.ID, "resign", "").Move().Game
	}
	return game
}

func TestEveryResignationIsALoss(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		dodged := beat(s.player("Honest"), s.player("Dodger"))
		equal(t, []any{ratingChanges(dodged), *dodged.Seats[1].LeftBy, wire.Value(dodged.UnratedBecause)}, []any{[]float64{16, -16}, "resigned", ""})
		verifySaved(t, s.anyone, dodged.ID)

		honest, puppet, cheat := s.player("Honest"), s.player("Puppet"), s.player("Cheat")
		game := winAtTable(honest, puppet, cheat)
		equal(t, ratingChanges(game), []float64{16, -8, -8})
		equal(t, s.anyone.Game(game.ID).Seats, game.Seats)

		for leftBy, leave := range map[string]func(*pigtest.Client){
			"resigned": func(who *pigtest.Client) { who.Do("DELETE", me, "").Want(204) },
			"operator": func(who *pigtest.Client) { s.moderate(who, ban) },
		} {
			_, leaver, game := s.pair(rated)
			leave(leaver)
			game = s.anyone.Game(game.ID)
			equal(t, []any{ratingChanges(game), *game.Seats[1].LeftBy}, []any{[]float64{16, -16}, leftBy})
		}
	})
}

func TestEqualResultsGiveEqualRatings(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		for _, size := range []int{3, 4, 6} {
			winAtTable(s.players(size)...)
		}
		lines := checkRanks(t, s)
		equal(t, each(lines, func(r api.Rating) int { return r.Rank }), []int{1, 1, 1, 4, 4, 4, 4, 4, 9, 9, 9, 12, 12})
		equal(t, lines[0].Rating, 1516)
	})
}

func TestAFarmEndsProvisionalAndIsVoided(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		farmer, puppets := s.player("Farmer"), s.players(15)
		var last api.Game
		for _, puppet := range puppets {
			for range 3 {
				last = beat(farmer, puppet)
			}
		}
		equal(t, []any{s.ratingOf(farmer), *s.profile(farmer).Provisional}, []any{1564.0, true})
		equal(t, []any{ratingChanges(last), *last.UnratedBecause, s.ratingOf(puppets[14])}, []any{[]float64{0, 0}, "provisional_limit", 1500.0})
		equal(t, *beat(farmer, puppets[0]).UnratedBecause, "daily_limit")

		record := pigtest.Read[api.PlayerRecord](s.operator().Get(anyPlayer + farmer.ID))
		equal(t, []any{len(record.PointsFrom), record.PointsFrom[0].PlayerID, record.PointsFrom[0].Games}, []any{15, puppets[0].ID, 3})
		for _, puppet := range puppets {
			puppet.Do("DELETE", me, "").Want(204)
		}
		equal(t, s.moderate(farmer, `{"void_ratings": true}`).Voided, &api.Voided{Games: 45, Points: 64})
		equal(t, s.ratingOf(farmer), 1500)
	})
}

func TestTheLimitOnGainsIsNetAndForThirtyDays(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice := s.player("Alice")
		winSix := func() float64 {
			for _, newcomer := range s.players(6) {
				beat(alice, newcomer)
			}
			return s.ratingOf(alice)
		}
		equal(t, winSix(), 1564)
		beat(s.player("Lucky"), alice)
		equal(t, winSix(), 1564)
		s.pass(30*day - time.Second)
		equal(t, winSix(), 1564)
		s.pass(time.Second)
		equal(t, winSix(), 1628)
	})
}

func TestEstablishedAccountsRankFirstAndPayInFull(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		regular, others := s.player("Regular"), s.players(5)
		isProvisional := func() bool { return *s.profile(regular).Provisional }
		for range 3 {
			s.pass(day)
			for _, other := range others[:4] {
				beat(other, regular)
			}
		}
		equal(t, isProvisional(), true) // with 12 games on 3 days, against 4 opponents
		beat(others[4], regular)
		equal(t, isProvisional(), false)

		farmer := s.player("Farmer")
		for _, puppet := range s.players(10) {
			beat(farmer, puppet)
		}
		s.pass(day)
		beat(farmer, regular)
		equal(t, []bool{*s.profile(farmer).Provisional, s.ratingOf(farmer) > 1565}, []bool{true, true})
		lines := checkRanks(t, s)
		equal(t, []any{lines[0].Name, lines[0].Rating < 1400, lines[1].Name, lines[1].Rank}, []any{"Regular", true, "Farmer", 2})

		for i, line := range lines {
			for _, limit := range []int{1, 4, 5, 50} {
				first := max(0, min(i-(limit-1)/2, len(lines)-limit))
				end := min(first+limit, len(lines))
				path := fmt.Sprintf("/v1/leaderboard?around=%s&limit=%d", line.PlayerID, limit)
				page := pigtest.Read[api.Leaderboard](s.anyone.Get(path))
				equal(t, []any{page.Items, page.NextCursor != nil}, []any{lines[first:end], end < len(lines)})
				if page.NextCursor != nil {
					equal(t, pigtest.Read[api.Leaderboard](s.anyone.Get(path + "&cursor=" + *page.NextCursor)).Items[0], lines[end])
				}
			}
		}
		equal(t, pigtest.Read[api.Leaderboard](farmer.Get("/v1/leaderboard?around=me&limit=1")).Items, lines[1:2])
		s.player("New").Get("/v1/leaderboard?around=me").Refused(404, "not_found")
	})
}

func TestRatingsOutliveTheUpgradeAndCanStillBeVoided(t *testing.T) {
	was := vectors[recording](t, formats+"format-2.json")[0]
	pigtest.Databases(t, func(t *testing.T, database string) {
		loadFormat(t, formats+"format-2", database)
		pigtest.Exec(t, database, `UPDATE players SET rating = 1516.1234567, rated_games = 10 WHERE rating = 1516;
			UPDATE rating_changes SET rating = 1516.1234567 WHERE rating = 1516;
			INSERT INTO rating_changes (player_id, id, game_id, winner_id, points, rating, created_at)
			SELECT (SELECT id FROM players WHERE rating = 1484), id, game_id, winner_id, -16, 1484, created_at FROM rating_changes`)
		s := open(t, database, func(c *app.Config) { c.Now = func() time.Time { return was.At } })
		best := checkRanks(t, s)[0]
		equal(t, []any{fmt.Sprintf("%.5f", best.Rating), best.Provisional}, []any{"1516.12346", false})

		won := pigtest.Read[api.RatingChangePage](pigtest.NewClient(t, s.URL, was.Token).Get(me + "/ratings")).Items[0]
		game := s.void(*won.GameID).Game()
		equal(t, []any{ratingChanges(game), *game.Voided, game.UnratedBecause == nil}, []any{[]float64{16, -16}, true, true})
		equal(t, fmt.Sprintf("%.5f", checkRanks(t, s)[0].Rating), "1500.12346")
	})
}
