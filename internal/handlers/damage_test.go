package handlers_test

import (
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// damage spoils the oldest game behind the back of a stopped service.
func (s *service) damage(statement string, down time.Duration) {
	pigtest.Check(s.t, s.Close())
	pigtest.Exec(s.t, s.config.Database, statement+" WHERE id = (SELECT MIN(id) FROM games)")
	s.pass(down)
	s.start()
}

const (
	spoilSnapshot = "UPDATE games SET state = seeds"
	spoilLog      = "UPDATE games SET tail = seeds"
	onTheClock    = `{"rules": {"move_seconds": 10}, "first_seat": 0, "seats": [{"name": "Alice"}, {"name": "Ben"}]}`
)

func (s *service) summary() api.Summary {
	return pigtest.Read[api.Summary](s.operator().Get("/v1/operator/summary"))
}

func TestADamagedGameIsNamedPassedOverAndDeleted(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice := &follower{Client: s.player("Alice")}
		damaged, whole := alice.Launch(onTheClock), alice.Launch(onTheClock)
		s.damage(spoilSnapshot, time.Minute)
		s.await(whole.ID, "the other game's clock runs out", func(game api.Game) bool { return game.Version > whole.Version })
		pigtest.Eventually(t, "the alarm clears", func() bool { return s.summary().StalledGames == 0 })
		equal(t, *s.summary().DamagedGames, 1)
		equal(t, strings.Count(s.log.String(), `"game":"`+damaged.ID+`","error"`), 1)

		named, path := []string{damaged.ID}, "/v1/games/"+damaged.ID
		contains(t, alice.Get(path).Refused(409, "game_damaged").Detail, damaged.ID)
		alice.Get("/v1/games/"+strings.Repeat("0", 20)+damaged.ID[20:]).Refused(404, "not_found")
		list := pigtest.Read[api.GamePage](alice.Get("/v1/games"))
		equal(t, []any{len(list.Items), *list.Damaged}, []any{1, named})
		equal(t, pigtest.Read[api.GamePage](s.operator().Get("/v1/operator/games?damaged=true")).Damaged, &named)
		equal(t, pigtest.Read[api.AccountExport](alice.Get("/v1/players/me/export")).Damaged, &named)
		equal(t, pigtest.Read[api.GameExport](alice.Get("/v1/exports?format=json")).Damaged, &named)
		equal(t, alice.Get("/v1/exports").Want(200).Header.Get("Damaged-Games"), damaged.ID)
		alice.news()

		s.player("Ben").Do("DELETE", path, "").Refused(403, "forbidden")
		alice.Do("DELETE", path, "").Want(204)
		equal(t, alice.news(), []string{removed(damaged.ID)})
		equal(t, []int{*s.summary().DamagedGames, s.summary().Games.Playing}, []int{0, 1})
	})
}

func TestAGameWithADamagedLogSpoilsNoExport(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice := s.player("Alice")
		damaged, whole := alice.Launch(onScreen).ID, alice.Launch(atTable).ID
		bank(alice, whole, 12)
		s.damage(spoilLog, 0)
		file := alice.Get("/v1/exports").Want(200)
		contains(t, string(file.Body), whole)
		equal(t, file.Header.Get("Damaged-Games"), damaged)
		equal(t, pigtest.Read[api.AccountExport](alice.Get("/v1/players/me/export")).Damaged, &[]string{damaged})
		equal(t, pigtest.Read[api.GameExport](alice.Get("/v1/exports?format=json")).Damaged, &[]string{damaged})
		alice.Get("/v1/games/"+damaged+"/events").Refused(409, "game_damaged")
		alice.Do("DELETE", "/v1/games/"+damaged, "").Want(204)
	})
}

func TestADamagedGameGoesWithItsLastAccountOrByTheOperator(t *testing.T) {
	onEach(t, func(_ *testing.T, s *service) {
		alice, ben, shared := s.pair(invite)
		s.damage(spoilSnapshot, 0)
		alice.Do("DELETE", "/v1/games/"+shared.ID, "").Refused(409, "game_shared")
		alice.Do("DELETE", "/v1/players/me", "").Want(204)
		ben.Get("/v1/games/"+shared.ID).Refused(409, "game_damaged")
		ben.Do("DELETE", "/v1/players/me", "").Want(204)
		s.anyone.Get("/v1/games/"+shared.ID).Refused(404, "not_found")

		c := s.club("Ann", "Bo")
		table := c.round(`{"table_size": 2}`).Games[0]
		s.damage(spoilSnapshot, 0)
		s.operator().Do("DELETE", "/v1/operator/games/"+table.ID, "").Want(204)
		c.round(`{"table_size": 2}`)
	})
}
