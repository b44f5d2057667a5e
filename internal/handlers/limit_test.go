package handlers_test

import (
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

// untilLimited gives how many requests got through first.
func untilLimited(t *testing.T, most int, send func(i int) pigtest.Reply) int {
	t.Helper()
	for i := range most {
		if reply := send(i); reply.Status == 429 {
			reply.Refused(429, "rate_limited")
			if reply.Header.Get("Retry-After") == "" {
				t.Error("there is no Retry-After")
			}
			return i
		}
	}
	return most
}

func TestAClassroomBehindOneAddressMeetsNoLimit(t *testing.T) {
	s := serve(t, withLimits)
	for range 20 {
		alice, ben := s.player("Alice"), s.player("Ben")
		game := alice.Launch(`{"rules": {"target": 30}, "seats": [{"kind": "me"}, {"kind": "open"}]}`)
		for range 4 { // two slips for each child in the room
			ben.Post("/v1/join", `{"code": "AAAAAAAA"}`).Refused(404, "not_found")
		}
		alice.Watch(game.ID, 0)
		ben.Watch(game.ID, 0)
		equal(t, pigtest.PlayOut(join(ben, game).Game(), alice, ben).Status, "finished")
	}
}

func TestOneTokenIsLimitedWithoutHoldingUpAnother(t *testing.T) {
	s := serve(t, withLimits)
	greedy := s.player("Greedy")
	if n := untilLimited(t, 3000, func(int) pigtest.Reply { return greedy.Get("/v1/players/me") }); n < 300 || n == 3000 {
		t.Fatalf("%d requests got through", n)
	}
	s.player("Ben").Get("/v1/players/me").Want(200)
}

func TestGuessingCodesIsLimitedHarder(t *testing.T) {
	s := serve(t, withLimits)
	game, guesser := s.player("Host").Launch(invite), s.player("Guesser")
	equal(t, untilLimited(t, 50, func(int) pigtest.Reply { return guesser.Get("/v1/join/" + *game.JoinCode) }), 50)
	if n := untilLimited(t, 50, func(int) pigtest.Reply { return guesser.Post("/v1/join", `{"code": "AAAAAAAA"}`) }); n < 10 || n > 15 {
		t.Fatalf("%d guesses got through", n)
	}
	join(guesser, game).Refused(429, "rate_limited") // or the limit would tell a right guess from a wrong one
}

func TestQuotas(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		for path, body := range map[string]string{
			// This bot never holds, so its game does not end.
			"/v1/games":    `{"rules": {"target": 10000}, "seats": [{"kind": "bot", "strategy": "hold_at_20", "hold_at": 10000}]}`,
			"/v1/webhooks": `{"url": "http://127.0.0.1:1/", "enabled": false}`,
		} {
			codes := map[string]int{}
			for _, reply := range atOnce(25, func(int) pigtest.Reply { return host.Post(path, body) }) {
				codes[reply.Problem().Code]++
			}
			equal(t, codes, map[string]int{"": 20, "quota_reached": 5})
		}
		equal(t, bank(host, host.Launch(atTable).ID, 100).Game.Status, "finished") // and people still play
		equal(t, len(pigtest.Read[api.WebhookList](host.Get("/v1/webhooks")).Items), 20)
	}, withLimits)
}

func TestCORS(t *testing.T) {
	const origin, allowed = "capacitor://localhost", "Access-Control-Allow-Origin"
	s := serve(t, func(c *app.Config) { c.CORSOrigins = []string{origin} })
	preflight := s.anyone.Do("OPTIONS", "/v1/games/x/roll", "", "Origin", origin, "Access-Control-Request-Method", "POST").Want(204)
	contains(t, preflight.Header.Get("Access-Control-Allow-Headers"), "Idempotency-Key")
	refusal := s.anyone.Get("/v1/games", "Origin", origin).Want(401)
	equal(t, refusal.Header.Get(allowed), origin)
	contains(t, refusal.Header.Get("Access-Control-Expose-Headers"), "Retry-After")
	equal(t, s.anyone.Get("/v1/variants", "Origin", "https://example.com").Header.Get(allowed), "")
	equal(t, open(t, pigtest.SQLiteFile(t)).anyone.Get("/v1/variants", "Origin", origin).Header.Get(allowed), "")
}
