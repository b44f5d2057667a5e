package handlers_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

const withAnID = `{"rules": {"dice": "table"}, "seats": [{"kind": "me"}, {"kind": "open", "external_id": "ben@example.com"}, {"kind": "open"}]}`

func TestAClearedSeatLosesItsExternalID(t *testing.T) {
	s := serve(t)
	alice, ben, game := s.pair(withAnID)
	equal(t, game.Seats[1].ExternalID, new("ben@example.com"))
	ben.Play(game.ID, "leave", "").Want(200)
	equal(t, join(s.player("Cara"), game).Game().Seats[1].ExternalID, nil)
	alice.Play(game.ID, "start", "").Want(200)
	game = bank(alice, game.ID, 100).Game
	lacks(t, string(alice.Get("/v1/players/me/standings").Body)+string(s.anyone.Get("/v1/games/"+game.ID+"/events").Body), "ben@")
	_, err := wire.Verify(&game, alice.Log(game.ID), "")
	pigtest.Check(t, err)
}

func TestADeletedAccountsExternalIDIsShownNowhereAndGoesToNobody(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(withAnID)
		hook := subscribe(t, alice, `, "events": ["game_finished"]`)
		alice.Play(game.ID, "start", "").Want(200)
		bank(alice, game.ID, 0)
		bank(ben, game.ID, 100)
		hook.await(1)
		path := "/v1/games/" + game.ID
		pages := []string{path, path + "/events", "/v1/games", "/v1/exports", "/v1/players/me/standings"}
		for _, page := range pages {
			contains(t, string(alice.Get(page).Body), "ben@example.com")
		}

		ben.Do("DELETE", "/v1/players/me", "").Want(204)
		for _, page := range pages {
			lacks(t, string(alice.Get(page).Want(200).Body), "ben@")
		}
		alice.Post(hook.path()+"/deliveries/"+hook.log()[0].ID+"/retry", "").Want(202)
		equal(t, hook.await(2)[1].Seats[1].ExternalID, nil)
		game = alice.Game(game.ID)
		equal(t, slices.Contains(game.You.Actions, "undo"), false)
		_, err := wire.Verify(&game, alice.Log(game.ID), "")
		pigtest.Check(t, err)

		next := alice.Play(game.ID, "rematch", "").Game()
		equal(t, next.Seats[1].ExternalID, nil)
	})
}

func TestTwoSamsAreTwoPeople(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		first, second := s.player("Sam"), s.player("Sam")
		game := join(second, first.Launch(invite)).Game()
		equal(t, names(game), []string{"Sam", "Sam (2)"})
		bank(first, game.ID, 5)
		contains(t, first.Play(game.ID, "hold", "").Refused(409, "not_your_turn").Detail, "It is Sam (2)'s turn")
		bank(second, game.ID, 100)
		for _, seats := range []string{`{"name": "D'Arcy"}, {"name": "Sam"}`, `{"name": "D’ARCY"}, {"name": "S\u200bam"}`} {
			bank(first, first.Launch(`{"rules": {"dice": "table"}, "seats": [`+seats+`]}`).ID, 100)
		}
		table := each(pigtest.Read[api.Standings](first.Get("/v1/players/me/standings")).Items, func(s api.Standing) string {
			return fmt.Sprintf("%d/%d %s", s.Wins, s.Games, wire.Value(s.PlayerID))
		})
		equal(t, table, []string{"2/2 ", "1/1 " + second.ID, "0/1 " + first.ID, "0/2 "})
		first.Post("/v1/games", `{"seats": [{"name": "deleted player"}]}`).Refused(400, "invalid_request")
	})
}
