package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func save(t *testing.T, data []byte) string {
	file := filepath.Join(t.TempDir(), "saved.json")
	pigtest.Check(t, os.WriteFile(file, data, 0o600))
	return file
}

func TestVerifyAGame(t *testing.T) {
	t.Parallel()
	host := pigtest.NewPlayer(t, pigtest.Serve(t, pigtest.Options{}).URL, "Alice")
	game, saved := playOut(host), filepath.Join(t.TempDir(), "game.json")
	path := "/v1/games/" + game.ID
	expect(t, 0, "matches the hash that you noted", "verify", host.URL+path, "--seed-hash", game.Fairness.SeedHash, "--save", saved)
	expect(t, 0, "dice match the seed", "verify", saved)
	expect(t, 0, "dice match the seed", "verify", host.URL+"/#/game/"+game.ID)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(host.Get(path + "/events").Body)
	pigtest.Check(t, err)
	expect(t, 0, "dice match the seed", "verify", save(t, host.Get(path).Body), save(t, wide))

	expect(t, 1, "noted at the start", "verify", saved, "--seed-hash", strings.Repeat("0", 64))
	expect(t, 1, "events too", "verify", save(t, host.Get(path).Body))
	expect(t, 1, "not the JSON of a game", "verify", save(t, []byte("round,player\n")))
	expect(t, 1, "no such game", "verify", host.URL+"/v1/games/nothing")
	expect(t, 1, "still playing", "verify", host.URL+"/v1/games/"+host.Launch(`{"seats": [{"name": "A"}]}`).ID)

	log := host.Log(game.ID)
	roll := slices.IndexFunc(log, func(e api.Event) bool { return e.Type == "rolled" })
	held := slices.IndexFunc(log, func(e api.Event) bool { return e.Outcome != nil && *e.Outcome == "held" })
	for says, tamper := range map[string]func(r *record){
		fmt.Sprintf("event %d is wrong: faces", roll+1):         func(r *record) { r.Events[roll].Faces[0] = r.Events[roll].Faces[0]%6 + 1 },
		fmt.Sprintf("event %d is wrong: score", held+1):         func(r *record) { *r.Events[held].Score++ },
		fmt.Sprintf("event %d is wrong: it is missing", roll+1): func(r *record) { r.Events = slices.Delete(r.Events, roll, roll+1) },
		fmt.Sprintf("event %d is wrong", len(log)):              func(r *record) { r.Events = r.Events[:len(log)-1] },
		"not what its events lead to: winners":                  func(r *record) { r.Game.Winners[0] ^= 1 },
		"does not match the seed_hash":                          func(r *record) { r.Game.Fairness.Seed = new(strings.Repeat("0", 64)) },
	} {
		var tampered record
		pigtest.Check(t, tampered.read(t.Context(), saved))
		tamper(&tampered)
		data, err := json.Marshal(tampered)
		pigtest.Check(t, err)
		expect(t, 1, says, "verify", save(t, data))
	}
}

func TestVerifyADatabase(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		service := pigtest.Serve(t, pigtest.Options{Database: database})
		host := pigtest.NewPlayer(t, service.URL, "Alice")
		for range 4 {
			playOut(host)
		}
		// The last game stops just when the end of its log has left its row.
		last := host.Launch(`{"rules": {"dice": "table"}, "seats": [{"name": "Alice"}, {"name": "Ben"}]}`)
		for pigtest.QueryText(t, database, "SELECT tail_events FROM games ORDER BY id DESC LIMIT 1") != "0" {
			host.Play(last.ID, "turns", `{"points": 0}`).Move()
		}
		expect(t, 0, "OK: 5 games", "verify", "--database", database) // while it serves
		service.Kill()
		const nth = "(SELECT id FROM games ORDER BY id LIMIT 1 OFFSET %d)"
		for i, damage := range []string{
			"UPDATE games SET status = 'playing' WHERE id = " + nth,
			"UPDATE games SET state = seeds WHERE id = " + nth,
			"UPDATE games SET seeds = state WHERE id = " + nth,
			"UPDATE games SET tail_events = tail_events + 1 WHERE id = " + nth,
			"UPDATE games SET tail_events = 1 WHERE id = " + nth,
		} {
			pigtest.Exec(t, database, fmt.Sprintf(damage, i))
			expect(t, 1, fmt.Sprintf("%d faults found, with 5 games", i+2), "verify", database)
		}
	})
	expect(t, 1, "no such file", "verify")
}

func TestVerifyChecksTheTablesThatFollowFromTheLogs(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		service := pigtest.Serve(t, pigtest.Options{Database: database})
		host := pigtest.NewPlayer(t, service.URL, "Alice")
		playOut(host)
		league := pigtest.Read[api.League](host.Post("/v1/leagues", `{"name": "5b", "members": [{"name": "A"}, {"name": "B"}]}`))
		host.Post("/v1/leagues/"+league.ID+"/rounds", `{"table_size": 2}`).Want(201)
		service.Kill()
		for table := range strings.FieldsSeq("results participants league_games league_seats league_members game_counts feed_items feed_heads games") {
			pigtest.Exec(t, database, fmt.Sprintf("CREATE TABLE kept AS SELECT * FROM %[1]s; DELETE FROM %[1]s", table))
			expect(t, 1, table, "verify", database)
			pigtest.Exec(t, database, fmt.Sprintf("INSERT INTO %s SELECT * FROM kept; DROP TABLE kept", table))
		}
		expect(t, 0, "OK: 2 games", "verify", database)
		pigtest.Exec(t, database, "UPDATE results SET wins = 1 - wins")
		expect(t, 1, "its rows in results", "verify", database)
	})
}

func TestVerifyFindsAZeroedPageInABackup(t *testing.T) {
	t.Parallel()
	service, backup := pigtest.Serve(t, pigtest.Options{}), filepath.Join(t.TempDir(), "monday.db")
	playOut(pigtest.NewPlayer(t, service.URL, "Alice"))
	expect(t, 0, "Copied", "backup", "--database", service.Database, backup)
	expect(t, 0, "OK:", "verify", backup)

	const pageSize = 4096
	page, err := strconv.Atoi(pigtest.QueryText(t, backup, "SELECT rootpage FROM sqlite_schema WHERE name = 'players'"))
	pigtest.Check(t, err)
	data, err := os.ReadFile(backup)
	pigtest.Check(t, err)
	clear(data[(page-1)*pageSize : page*pageSize])
	pigtest.Check(t, os.WriteFile(backup, data, 0o600))
	expect(t, 1, "the database is damaged", "verify", backup)
}
