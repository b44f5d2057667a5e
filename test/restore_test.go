package test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

const wentBack = "the database has gone back in time"

// A way to restore starts a service, and gives it with a function that takes a backup. That gives the function which goes back to it.
type wayToRestore func(t *testing.T) (c cluster, backUp func() (goBack func()))

const allowWebhooks = "PIG_WEBHOOK_ALLOW=127.0.0.1"

// onSQLite backs up with one function and restores with another. The service is down during the second.
func onSQLite(backUp, restore func(t *testing.T, service *pigtest.Process, folder string)) wayToRestore {
	return func(t *testing.T) (cluster, func() func()) {
		c, folder := serve(t, 1, pigtest.SQLiteFile(t), allowWebhooks), t.TempDir()
		return c, func() func() {
			backUp(t, c[0], folder)
			return func() {
				c[0].Kill()
				restore(t, c[0], folder)
				c[0].Restart()
			}
		}
	}
}

func vacuumInto(t *testing.T, service *pigtest.Process, folder string) {
	pigtest.Exec(t, service.Database, fmt.Sprintf("VACUUM INTO '%s'", filepath.Join(folder, "pig.db")))
}

// copyFiles is cp FROM/pig.db* TO, which writes into the files that are there.
func copyFiles(t *testing.T, from, to string) {
	for _, name := range glob(t, filepath.Join(from, "pig.db*")) {
		data, err := os.ReadFile(name)
		pigtest.Check(t, err)
		pigtest.Check(t, os.WriteFile(filepath.Join(to, filepath.Base(name)), data, 0o644))
	}
}

func glob(t *testing.T, pattern string) []string {
	names, err := filepath.Glob(pattern)
	pigtest.Check(t, err)
	return names
}

// copyBack removes some of the database's files, and copies those of the backup in.
func copyBack(removed string) func(*testing.T, *pigtest.Process, string) {
	return func(t *testing.T, service *pigtest.Process, folder string) {
		for _, name := range glob(t, service.Database+removed) {
			pigtest.Check(t, os.Remove(name))
		}
		copyFiles(t, folder, filepath.Dir(service.Database))
	}
}

func copyWhileStopped(t *testing.T, service *pigtest.Process, folder string) {
	service.Terminate()
	service.Wait()
	copyFiles(t, filepath.Dir(service.Database), folder)
	service.Restart()
}

// On PostgreSQL, two instances run throughout.
var waysToRestore = map[string]wayToRestore{
	"a file copied over the old one":     onSQLite(vacuumInto, copyBack("-*")),
	"a file on a new disk":               onSQLite(vacuumInto, copyBack("*")),
	"all files copied over the old ones": onSQLite(copyWhileStopped, copyBack("-*")),
	"all files in place of the old ones": onSQLite(copyWhileStopped, copyBack("*")),
	"pg_restore --clean": func(t *testing.T) (cluster, func() func()) {
		server, database := ownDatabase(t)
		dump := filepath.Join(t.TempDir(), "pig.dump")
		return serve(t, 2, database, allowWebhooks), func() func() {
			server.Tool(t, "pg_dump", "-Fc", "-f", dump, database)
			return func() { server.Tool(t, "pg_restore", "--clean", "-d", database, dump) }
		}
	},
	"a base backup": func(t *testing.T) (cluster, func() func()) {
		server, database := ownDatabase(t)
		return serve(t, 2, database, allowWebhooks), func() func() { return server.BaseBackup(t) }
	},
	"a standby that was behind": func(t *testing.T) (cluster, func() func()) {
		primary, database := ownDatabase(t)
		standby := primary.Standby(t)
		return serve(t, 2, pigtest.WithHosts(t, database, primary.Addr()+","+standby.Addr()), allowWebhooks), func() func() {
			sent := pigtest.QueryText(t, database, "SELECT pg_current_wal_lsn()::text")
			pigtest.Eventually(t, "the standby has caught up", func() bool {
				return pigtest.QueryText(t, pigtest.WithHosts(t, database, standby.Addr()),
					"SELECT pg_last_wal_replay_lsn() >= '"+sent+"'") == "true"
			})
			pigtest.Check(t, standby.Stop())
			return func() { pigtest.Check(t, errors.Join(primary.Stop(), standby.Start(), standby.Promote())) }
		}
	},
}

// inbox is a webhook's receiver which, as the manual says, takes each id once.
type inbox struct {
	t      *testing.T
	mu     sync.Mutex
	bodies map[string]string
}

func (in *inbox) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		hangUp()
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	id := r.Header.Get("Webhook-Id")
	if first, seen := in.bodies[id]; seen && first != string(body) {
		in.t.Errorf("%s names both %s and %s", id, first, body)
	}
	in.bodies[id] = string(body)
}

func (in *inbox) await(log []api.Event) {
	pigtest.Eventually(in.t, "the receiver has every event", func() bool {
		in.mu.Lock()
		defer in.mu.Unlock()
		bodies := slices.Collect(maps.Values(in.bodies))
		return !slices.ContainsFunc(log, func(event api.Event) bool {
			body, _ := json.Marshal(event)
			return !slices.Contains(bodies, string(body))
		})
	})
}

func TestARestoreIsNoticedAndItsGamesPlayOnWithNewSeeds(t *testing.T) {
	for name, way := range waysToRestore {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, backUp := way(t)
			alice, ben := pigtest.NewPlayer(t, c[0].URL, "Alice"), pigtest.NewPlayer(t, c[len(c)-1].URL, "Ben")
			in := &inbox{t: t, bodies: map[string]string{}}
			hook := httptest.NewServer(in)
			t.Cleanup(hook.Close)
			alice.Post("/v1/webhooks", `{"url": "`+hook.URL+`"}`).Want(201)
			rated := alice.Launch(`{"rules": {"rated": true, "move_seconds": 600}, "seats": [{"kind": "me"}, {"kind": "open"}]}`)
			rated = ben.Post("/v1/join", `{"code": "`+*rated.JoinCode+`"}`).Game()
			waiting := alice.Launch(`{"seats": [{"kind": "me"}, {"kind": "open"}]}`)
			atTable := alice.Launch(`{"rules": {"dice": "table"}, "seats": [{"name": "A"}, {"name": "B"}]}`)
			in.await(alice.Log(atTable.ID))
			goBack := backUp()

			lost := pigtest.PlayOut(rated, alice, ben)
			lostTag := alice.Play(atTable.ID, "turns", `{"points": 10}`).Want(200).Header.Get("ETag")
			in.await(alice.Log(rated.ID))
			in.await(alice.Log(atTable.ID))
			cursor := pigtest.Read[api.ChangePage](ben.Get("/v1/players/me/changes")).Cursor
			open := []*pigtest.Stream{ben.Watch(waiting.ID, waiting.Version), ben.Follow(cursor)}
			goBack()

			pigtest.Eventually(t, "every instance serves the reseeded games", func() bool {
				return !slices.ContainsFunc(c, func(instance *pigtest.Process) bool {
					reply := alice.At(instance.URL).Get("/v1/games/" + rated.ID)
					isReady := pigtest.Status(instance.URL+"/readyz") == 200
					return !isReady || reply.Status != 200 || len(reply.Game().Fairness.Seeds) == 0
				})
			})
			alice, ben = alice.At(alice.URL), ben.At(ben.URL) // their old connections may be dead
			for _, stream := range open {
				if _, err := stream.Next(); !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
					t.Errorf("a stream of the lost history went on: %v", err)
				}
			}
			ben.Get("/v1/players/me/changes?cursor="+cursor).Refused(410, "cursor_expired")
			for _, route := range []string{"events", "stream"} {
				ben.Get(fmt.Sprintf("/v1/games/%s/%s?after=%d", rated.ID, route, lost.Version)).Refused(410, "cursor_expired")
				ben.Get(fmt.Sprintf("/v1/games/%s/%s?history=%s", atTable.ID, route, *atTable.History)).Refused(410, "cursor_expired")
			}
			alice.Play(atTable.ID, "turns", `{"points": 40}`).Want(200)
			alice.Get("/v1/games/"+atTable.ID, "If-None-Match", lostTag).Want(200)
			alice.Play(atTable.ID, "undo", "", "If-Match", lostTag).Refused(412, "version_mismatch")

			pigtest.PlayOut(ben.Post("/v1/join", `{"code": "`+*waiting.JoinCode+`"}`).Game(), alice, ben)
			over := pigtest.PlayOut(alice.Game(rated.ID), alice, ben)
			seeds := over.Fairness.Seeds
			if len(seeds) != 2 || *seeds[0].Seed != *lost.Fairness.Seed || *seeds[1].Seed == *seeds[0].Seed || over.Status != "finished" {
				t.Errorf("the game is %s, with the seeds %+v", over.Status, seeds)
			}
			for _, game := range []api.Game{rated, waiting} {
				in.await(alice.Log(game.ID))
				output, code := pigtest.Run(t, "verify", "--seed-hash", game.Fairness.SeedHash, c[0].URL+"/v1/games/"+game.ID)
				if code != 0 || !strings.Contains(output, "a new seed from throw") {
					t.Errorf("verify says: %s", output)
				}
			}
			in.await(alice.Log(atTable.ID))
			if log := c[0].Log() + c[len(c)-1].Log(); !strings.Contains(log, wentBack) || !strings.Contains(log, `"back_to":"2`) {
				t.Errorf("the log does not say to what time the data has gone back:\n%s", log)
			}
			c.verify(t, 3)
		})
	}
}

func TestOnlyALongSilenceMakesARestartARestore(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		service := serve(t, 1, database)[0]
		alice := pigtest.NewPlayer(t, service.URL, "Alice")
		game := alice.Launch(`{"seats": [{"name": "A"}, {"name": "B"}]}`)
		startAfter := func(down time.Duration, wantSeeds int) {
			t.Helper()
			pigtest.Exec(t, database, fmt.Sprint("UPDATE instances SET seen_at = seen_at - ", down.Milliseconds()))
			service.Restart()
			now := alice.At(service.URL).Game(game.ID)
			if len(now.Fairness.Seeds) != wantSeeds || (*now.History == *game.History) != (wantSeeds == 0) {
				t.Fatalf("after %v it has %d seeds and the history %s:\n%s", down, len(now.Fairness.Seeds), *now.History, service.Log())
			}
		}
		service.Kill()
		startAfter(9*time.Minute, 0)
		service.Terminate()
		service.Wait()
		startAfter(48*time.Hour, 0)
		service.Kill()
		startAfter(11*time.Minute, 2)
		service.Kill()
		startAfter(0, 2)
		if made := strings.Count(service.Log(), "made a new, empty database"); made != 1 {
			t.Errorf("the log says %d times that it made the database", made)
		}
	})
}

func TestAFileThatIsMovedWhileItIsServedTakesNoWrites(t *testing.T) {
	t.Parallel()
	service, away := serve(t, 1, pigtest.SQLiteFile(t))[0], t.TempDir()
	alice, backup := pigtest.NewPlayer(t, service.URL, "Alice"), filepath.Join(t.TempDir(), "monday.db")
	if output, code := pigtest.Run(t, "backup", "--database", service.Database, backup); code != 0 {
		t.Fatal(output)
	}
	for _, name := range glob(t, service.Database+"*") {
		pigtest.Check(t, os.Rename(name, filepath.Join(away, filepath.Base(name))))
	}
	wantUnavailable(t, alice.Post("/v1/games", endless))
	wantUnavailable(t, alice.Post("/v1/players", `{"name": "Ben"}`))
	wantUnavailable(t, alice.Get("/readyz"))
	if !strings.Contains(service.Log(), "has been moved or removed while it is served") {
		t.Errorf("the log does not say why:\n%s", service.Log())
	}
	if output, code := pigtest.Run(t, "restore", "--database", service.Database, backup); code != 1 || !strings.Contains(output, "is serving it") {
		t.Errorf("restore says: %s", output)
	}

	for _, name := range glob(t, filepath.Join(away, "pig.db*")) {
		if !strings.HasSuffix(name, ".lock") {
			pigtest.Check(t, os.Rename(name, filepath.Join(filepath.Dir(service.Database), filepath.Base(name))))
		}
	}
	game := alice.Launch(endless)
	service.Restart()
	alice.At(service.URL).Game(game.ID)
}

func TestRestoreRefusesADatabaseThatIsServed(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		service := serve(t, 1, database)[0]
		pigtest.NewPlayer(t, service.URL, "Alice")
		if output, code := pigtest.Run(t, "restore", "--database", database); code != 1 || !strings.Contains(output, "is serving") {
			t.Errorf("restore says: %s", output)
		}
	})
}
