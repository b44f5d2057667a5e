package handlers_test

import (
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// scoped gives a client with a new token of an account's.
func scoped(owner *pigtest.Client, body string) *pigtest.Client {
	client := *owner
	client.Token = pigtest.Read[api.NewDevice](owner.Post(tokens, body).Want(201)).Token
	return &client
}

func TestAScopedTokenStaysWithinItsScope(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		owner := s.player("Owner")
		read, keep := scoped(owner, `{"scope": "read"}`), scoped(owner, `{"scope": "keep"}`)
		equal(t, *pigtest.Read[api.DeviceList](owner.Get(tokens)).Items[2].Scope, "keep")

		game := keep.Launch(`{"rules": {"dice": "table"}, ` + aliceAndBen + `}`)
		bank(keep, game.ID, 5)
		equal(t, read.Game(game.ID).You.Actions, []string{})
		read.Play(game.ID, "turns", `{"points": 5}`).Refused(403, "forbidden")
		equal(t, read.Game(owner.Launch(`{"seats": [{"kind": "me"}, {"kind": "open"}]}`).ID).JoinCode, nil)
		keep.Post("/v1/games", inviting(s.player("Guest"))).Refused(403, "forbidden")

		keep.Token = pigtest.Read[api.PlayerWithToken](keep.Post(me+"/token", "")).Token
		for range 2 { // as a replacement, and then as the token itself
			keep.Do("DELETE", me, "").Refused(403, "forbidden")
		}
		bank(keep, game.ID, 5)

		s.pass(time.Minute)
		keep.Get(me).Want(200)
		s.awaitAway(owner, true)
	})
}

func TestATokenForOneLeagueReachesNoOther(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Alice", "Ben")
		other := pigtest.Read[api.League](c.Post("/v1/leagues", `{"name": "6b"}`)).ID
		inLeague := `, "league_id": "` + leagueID(c) + `"`
		c.Post(tokens, `{"label": "x"`+inLeague+`}`).Want(400)
		s.player("Stranger").Post(tokens, `{"scope": "read"`+inLeague+`}`).Want(403)
		held := scoped(c.Client, `{"scope": "keep"`+inLeague+`}`)
		outside := putResult(c.Client, "outside", withTurns()).Game().ID

		inside := putResult(held, "inside", withTurns()+inLeague).Want(201).Game().ID
		bank(held, inside, 5)
		equal(t, gameIDs(held, "league_id="+leagueID(c)), []string{inside})
		putResult(held, "outside", withTurns()+inLeague).Refused(409, "external_id_taken")
		for _, reply := range []pigtest.Reply{
			putResult(held, "inside", withTurns()), held.Get("/v1/games/" + outside), held.Play(outside, "finish", ""),
			held.Get("/v1/leagues/" + other), held.Get("/v1/games?league_id=" + other), held.Get(me + "/changes"),
			held.Post("/v1/leagues/"+other+"/members", `{"name": "Dan"}`),
		} {
			reply.Refused(403, "forbidden")
		}
	})
}
