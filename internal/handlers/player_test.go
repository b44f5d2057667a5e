package handlers_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestNamesComeBackAsSent(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		for _, name := range []string{
			"Zoë", "李小龍", "مريم", "👨‍👩‍👧 🐷", "Robert'); DROP TABLE games;--", `<b>"x"</b> & \ {name} %s ? @p`, strings.Repeat("🐷", 64),
		} {
			quoted, _ := json.Marshal("  " + name + " ")
			who := s.player("  " + name + " ")
			equal(t, pigtest.Read[api.Player](who.Get("/v1/players/me")).Name, name)
			game := who.Launch(fmt.Sprintf(`{"seats": [{"name": %s, "team": %[1]s}, {"kind": "me"}], "first_seat": 0}`, quoted))
			equal(t, names(s.anyone.Game(game.ID)), []string{name, string([]rune(name)[:min(60, len([]rune(name)))]) + " (2)"})
			contains(t, who.Play(game.ID, "hold", "").Refused(409, "nothing_to_hold").Detail, name+" has nothing")
		}
		for _, name := range []string{`""`, `"   "`, `"\u200b"`, `"a\nb"`, `"a\u0000"`, `"\u202eevil"`, `"` + strings.Repeat("x", 65) + `"`, `7`, `null`} {
			problem := s.anyone.Post("/v1/players", `{"name": `+name+`}`).Refused(400, "invalid_request")
			equal(t, *problem.Errors[0].Field, "/name")
		}
	})
}

func TestTheOldTokenWorksUntilTheNewOneIsUsed(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		old := s.player("Alice")
		replace := func() *pigtest.Client {
			return pigtest.NewClient(t, s.URL, pigtest.Read[api.PlayerWithToken](old.Post("/v1/players/me/token", "", key, "same")).Token)
		}
		lost, kept := replace(), replace()
		if lost.Token == kept.Token {
			t.Fatal("a repeat gave the same token, so it must have been stored")
		}
		old.Get("/v1/players/me").Want(200)
		equal(t, pigtest.Read[api.Player](kept.Get("/v1/players/me")).ID, old.ID)
		for _, dead := range []*pigtest.Client{old, lost, pigtest.NewClient(t, s.URL, kept.Token+"X"), pigtest.NewClient(t, s.URL, "pig__")} {
			dead.Get("/v1/players/me").Refused(401, "unauthenticated")
		}
	})
}

func TestNoTokenIsInTheDatabaseOrTheLog(t *testing.T) {
	s := serve(t)
	alice := s.player("Alice")
	next := pigtest.Read[api.PlayerWithToken](alice.Post("/v1/players/me/token", "", key, "k")).Token
	alice.Launch(atTable)
	alice.Get("/v1/games/"+alice.Token+"?token="+next, "X-Request-Id", next).Want(404)
	s.operator().Get("/v1/operator/summary").Want(200)
	id := alice.Get("/v1/players/me").Header.Get("X-Request-Id")

	kept := s.log.String()
	contains(t, kept, `"request_id":"`+id+`"`)
	files, _ := filepath.Glob(s.config.Database + "*")
	for _, file := range files {
		if !strings.HasSuffix(file, "-shm") {
			data, err := os.ReadFile(file)
			pigtest.Check(t, err)
			kept += string(data)
		}
	}
	contains(t, kept, "Alice")
	for _, token := range []string{alice.Token, next, operatorKey} {
		lacks(t, kept, token[len(token)-16:])
	}
}

func TestDeletingAnAccount(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		zelda, ben := s.player("Zelda"), s.player("Ben")
		past, playing := join(ben, zelda.Launch(invite)).Game().ID, join(zelda, ben.Launch(invite)).Game().ID
		bank(zelda, past, 100)
		const three = `{"seats": [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}]}`
		hers, his := join(ben, zelda.Launch(three)).Game().ID, join(zelda, ben.Launch(three)).Game().ID
		alone := zelda.Launch(atTable).ID
		zelda.Post("/v1/webhooks", `{"url": "http://127.0.0.1:1/", "enabled": false}`).Want(201)

		zelda.Do("DELETE", "/v1/players/me", "").Want(204)
		zelda.Get("/v1/players/me").Refused(401, "unauthenticated")
		ben.Get("/v1/games/"+alone).Refused(404, "not_found")
		ben.Get("/v1/players/"+zelda.ID+"/stats").Refused(404, "not_found")
		equal(t, scores(ben.Game(past)), []int{100, 0})
		equal(t, ben.Game(playing).Winners, []int{0})
		ben.Play(playing, "undo", "").Refused(409, "nothing_to_undo")
		equal(t, ben.Game(hers).Status, "abandoned")
		equal(t, ben.Game(his).Seats[1].Kind, "open")
		equal(t, pigtest.Read[api.PlayerStats](ben.Get("/v1/players/"+ben.ID+"/stats")).Games, 2)

		seen := string(ben.Get("/v1/exports").Body) + string(ben.Get("/v1/players/me/standings").Body) + string(ben.Play(past, "rematch", "").Want(201).Body)
		for _, id := range []string{past, playing, hers, his} {
			for _, path := range []string{"", "/events", "/sheet", "/sheet?format=csv&layout=paper"} {
				seen += string(ben.Get("/v1/games/" + id + path).Want(200).Body)
			}
		}
		contains(t, seen, "Deleted player")
		lacks(t, seen, "Zelda")
	})
}
