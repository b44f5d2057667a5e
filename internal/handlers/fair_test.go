package handlers_test

import (
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

func TestNobodyPlaysForStakesThatTheyDidNotAccept(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(`{"seats": [{"kind": "me"}, {"kind": "open", "external_id": "m1"}, {"kind": "open"}]}`)
		for _, change := range []struct {
			rules string
			asks  bool
		}{
			{`{"move_seconds": 60}`, false}, {`{"rated": true}`, true}, {`{"move_seconds": 90}`, false},
			{`{"move_seconds": 1}`, true}, {`{"rated": false}`, false}, {`{"rated": true}`, true},
		} {
			seat := alice.Do("PATCH", "/v1/games/"+game.ID, `{"rules": `+change.rules+`}`).Game().Seats[1]
			equal(t, seat.Kind == "open", change.asks)
			if change.asks {
				equal(t, []*string{seat.ReservedFor, seat.ExternalID}, []*string{&ben.ID, new("m1")})
				alice.Play(game.ID, "start", "").Refused(409, "game_rated")
				equal(t, join(ben, ben.Game(game.ID)).Game().You.Seats, []int{1})
			}
		}
		game = alice.Play(game.ID, "abandon", "").Move().Game
		_, err := wire.Verify(&game, alice.Log(game.ID), "")
		pigtest.Check(t, err)
	})
}

func TestAskingForARematchAcceptsNoHigherStakes(t *testing.T) {
	s := serve(t)
	alice, ben, game := s.pair(`{"seats": [{"kind": "me"}, {"kind": "open"}]}`)
	ben.Play(game.ID, "resign", "").Want(200)
	next := alice.Play(game.ID, "rematch", "").Game()
	alice.Do("PATCH", "/v1/games/"+next.ID, `{"rules": {"rated": true, "move_seconds": 1}}`).Want(200)
	ben.Play(game.ID, "rematch", "").Refused(409, "game_rated")
	equal(t, join(ben, ben.Game(next.ID)).Game().Status, "playing")
}

func TestResigningBeforeEveryoneHasHadATurnMovesNoRatings(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(rated)
		leaders := func() int { return len(pigtest.Read[api.Leaderboard](s.anyone.Get("/v1/leaderboard")).Items) }
		equal(t, ben.Play(game.ID, "resign", "").Move().Game.Winners, []int{0})
		for range 3 { // nor do such games use up the day's three
			ben.Play(join(ben, alice.Launch(rated)).Game().ID, "resign", "").Want(200)
		}
		equal(t, leaders(), 0)
		ben.Play(playARound(join(ben, alice.Launch(rated)).Game(), alice, ben).ID, "resign", "").Want(200)
		equal(t, leaders(), 2)
	})
}

func TestTheQuotaOfBotGamesHoldsHoweverTheyComeAbout(t *testing.T) {
	// These bots never hold, so their games do not end.
	const bots = `{"kind": "bot", "strategy": "hold_at_20", "hold_at": 10000}, {"kind": "bot", "strategy": "hold_at_20", "hold_at": 10000}`
	withBots := func(seat string) string {
		return `{"rules": {"target": 10000}, "first_seat": 0, "seats": [{"kind": "` + seat + `"}, ` + bots + `]}`
	}
	onEach(t, func(t *testing.T, s *service) {
		host, guest := s.player("Host"), s.player("Guest")
		ids := each(make([]int, 24), func(int) string { return host.Launch(withBots("me")).ID })
		reasons := map[string]int{}
		for _, reply := range atOnce(len(ids), func(i int) pigtest.Reply { return host.Play(ids[i], "resign", "") }) {
			reasons[wire.Value(reply.Move().Game.Reason)]++
		}
		equal(t, reasons, map[string]int{"": 20, "bot_quota": 4})

		host.Play(host.Launch(withBots("open")).ID, "start", "").Refused(409, "quota_reached")
		shared := join(guest, host.Launch(withBots("open"))).Game().ID
		guest.Do("DELETE", "/v1/players/me", "").Want(204)
		equal(t, host.Game(shared).Reason, new("bot_quota"))
		equal(t, len(listed(host, "/v1/games?status=playing")), 20)
	}, withLimits)
}
