package handlers_test

import (
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

const key = "Idempotency-Key"

func TestARepeatGetsTheFirstReply(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben := s.player("Alice"), s.player("Ben")
		type request struct {
			who             *pigtest.Client
			path, body, key string
			first           pigtest.Reply
		}
		var sent []request
		send := func(who *pigtest.Client, path, body string) pigtest.Reply {
			r := request{who: who, path: path, body: body, key: string(rune('a' + len(sent)))}
			replies := atOnce(4, func(int) pigtest.Reply { return who.Post(path, body, key, r.key) })
			r.first = replies[0]
			for _, reply := range replies {
				equal(t, string(reply.Want(r.first.Status).Body), string(r.first.Body))
			}
			if r.first.Status/100 != 2 {
				t.Fatalf("%s: %s", path, r.first.Body)
			}
			sent = append(sent, r)
			return r.first
		}
		game := send(alice, "/v1/games", `{"rules": {"dice": "table"}, "seats": [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}]}`).Game()
		route, code := "/v1/games/"+game.ID, `{"code": "`+*game.JoinCode+`"}`
		send(ben, "/v1/join", code)
		send(ben, route+"/leave", "")
		send(ben, "/v1/join", code)
		send(alice, route+"/start", "")
		send(alice, route+"/commit", "")
		send(alice, route+"/roll", `{"faces": [4]}`)
		send(alice, route+"/roll", `{"faces": [4]}`)
		send(alice, route+"/hold", `{"expected_version": 8}`)
		send(ben, route+"/turns", `{"points": 7}`)
		send(alice, route+"/undo", "")
		send(ben, route+"/resign", "")
		next := send(ben, route+"/rematch", "").Game()
		send(ben, "/v1/games/"+next.ID+"/abandon", "")
		send(s.operator(), "/v1/operator/games/"+send(alice, "/v1/games", onScreen).Game().ID+"/abandon", "")
		send(alice, "/v1/webhooks", `{"url": "http://127.0.0.1:1/", "enabled": false}`)

		before := alice.Game(game.ID)
		equal(t, scores(before), []int{8, 0})
		s.restart(23 * time.Hour)
		for _, r := range sent {
			again := r.who.Post(r.path, r.body, key, r.key).Want(r.first.Status)
			equal(t, string(again.Body), string(r.first.Body))
			equal(t, again.Header.Get("ETag"), r.first.Header.Get("ETag"))
		}
		equal(t, alice.Game(game.ID), before)
		equal(t, len(listed(alice, "/v1/games?")), 2)
		equal(t, s.anyone.Metric("pig_replayed_requests_total"), float64(len(sent)))
	})
}

func TestAKeyBelongsToOneCallerAndOneRequest(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(invite)
		id, other := game.ID, alice.Launch(atTable).ID
		ben.Play(id, "turns", `{"points": 7}`, key, "k").Refused(409, "not_your_turn") // a refusal is not stored
		first := alice.Play(id, "turns", `{"seat": 0, "points": 5}`, key, "k").Move()
		equal(t, scores(ben.Play(id, "turns", `{"points": 7}`, key, "k").Move().Game), []int{5, 7})

		equal(t, alice.Play(id, "turns", `{ "points":5,"seat":0 }`, key, "k").Move(), first)
		for _, reply := range []pigtest.Reply{
			alice.Play(id, "turns", `{"seat": 0, "points": 6}`, key, "k"),
			alice.Play(other, "turns", `{"seat": 0, "points": 5}`, key, "k"),
			alice.Play(id, "hold", "", key, "k"),
			alice.Post("/v1/games", atTable, key, "k"),
			alice.Post("/v1/players/me/token", "", key, "k"),
			alice.Post("/v1/webhooks", `{"url": "http://127.0.0.1:1/", "enabled": false}`, key, "k"),
		} {
			reply.Refused(422, "idempotency_key_reused")
		}

		alice.Do("PATCH", "/v1/players/me", `{"name": "Alicia"}`).Want(200)
		equal(t, names(alice.Play(id, "turns", `{"seat": 0, "points": 5}`, key, "k").Move().Game), []string{"Alicia", "Ben"})

		s.pass(24*time.Hour + time.Second)
		equal(t, scores(alice.Play(id, "turns", `{"seat": 0, "points": 5}`, key, "k").Move().Game), []int{10, 7})
		pigtest.Check(t, s.Store.Sweep(t.Context()))
		equal(t, scores(alice.Play(id, "turns", `{"seat": 0, "points": 5}`, key, "k").Move().Game), []int{10, 7})
	})
}

func TestVersionsStopADoubleTap(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	created := host.Post("/v1/games", atTable)
	id, stale := created.Game().ID, created.Header.Get("ETag")
	moved := host.Play(id, "roll", `{"faces": [4]}`, "If-Match", stale).Want(200)
	equal(t, *host.Play(id, "roll", `{"faces": [4]}`, "If-Match", stale).Refused(412, "version_mismatch").CurrentVersion, 3)
	// The version is checked before the rules.
	host.Play(id, "turns", `{"points": 1, "expected_version": 2}`).Refused(412, "version_mismatch")
	host.Play(id, "hold", "", "If-Match", `"nonsense"`).Refused(412, "version_mismatch")
	host.Play(id, "commit", "", "If-Match", "W/"+moved.Header.Get("ETag")).Want(200)
	host.Play(id, "roll", `{"faces": [2]}`, "If-Match", "*").Want(200)

	accepted := 0
	for _, reply := range atOnce(20, func(int) pigtest.Reply { return host.Play(id, "roll", `{"faces": [3], "expected_version": 5}`) }) {
		if reply.Status != 412 {
			accepted += len(reply.Move().Events)
		}
	}
	equal(t, accepted, 1)
}

func TestTheETagChangesWithTheCallersView(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(invite)
		path := "/v1/games/" + game.ID
		tag := alice.Get(path).Header.Get("ETag")
		equal(t, len(alice.Get(path, "If-None-Match", `"other", `+tag).Want(304).Body), 0)
		ben.Get(path, "If-None-Match", tag).Want(200)

		ben.Do("PATCH", "/v1/players/me", `{"name": "Benny"}`).Want(200)
		renamed := alice.Get(path, "If-None-Match", tag).Want(200)
		equal(t, names(renamed.Game()), []string{"Alice", "Benny"})
		moved := alice.Play(game.ID, "roll", `{"faces": [2]}`, "If-Match", tag).Want(200) // a rename refuses no move
		alice.Get(path, "If-None-Match", renamed.Header.Get("ETag")).Want(200)
		alice.Get(path, "If-None-Match", moved.Header.Get("ETag")).Want(304)
	})
}

func TestTheGeneratedClientPlays(t *testing.T) {
	s := serve(t)
	client := s.player("Host").API
	created, err := client.CreateGameWithResponse(t.Context(), nil, api.CreateGameRequest{
		Rules: &api.RulesRequest{Target: new(2)}, Seats: []api.SeatPlan{{Kind: new(api.SeatKindChoiceMe)}},
	})
	pigtest.Check(t, err)
	game := *created.JSON201
	for game.Turn.Total == 0 {
		rolled, err := client.RollWithResponse(t.Context(), game.ID, nil, api.RollRequest{ExpectedVersion: &game.Version})
		pigtest.Check(t, err)
		game = rolled.JSON200.Game
	}
	for range 2 {
		held, err := client.HoldWithResponse(t.Context(), game.ID, &api.HoldParams{IdempotencyKey: new("hold")}, api.SeatRequest{})
		pigtest.Check(t, err)
		equal(t, held.JSON200.Game.Winners, []int{0})
	}
}

func TestQuotesAreNoPartOfAKey(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		for _, keys := range [][2]string{{`k1`, `"k1"`}, {`"k2"`, `k2`}} {
			equal(t, host.Post("/v1/games", atTable, key, keys[0]).Game(), host.Post("/v1/games", atTable, key, keys[1]).Game())
			host.Post("/v1/games", invite, key, keys[1]).Refused(422, "idempotency_key_reused")
		}
		sheet := []byte("Alice,Ben\n5,6\n")
		equal(t, upload(host, "", sheet, key, `"k3"`).Game(), upload(host, "", sheet, key, `k3`).Game())
		equal(t, len(listed(host, "/v1/games?")), 3)
	})
}

func TestAnotherGamesTagNeverMatches(t *testing.T) {
	host := serve(t).player("Host")
	one, other := host.Post("/v1/games", atTable), host.Post("/v1/games", atTable)
	host.Play(one.Game().ID, "commit", "", "If-Match", other.Header.Get("ETag")).Refused(412, "version_mismatch")
	host.Do("DELETE", "/v1/games/"+one.Game().ID, "", "If-Match", other.Header.Get("ETag")).Refused(412, "version_mismatch")
	host.Play(one.Game().ID, "commit", "", "If-Match", other.Header.Get("ETag")+", "+one.Header.Get("ETag")).Want(200)
}
