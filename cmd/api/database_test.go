package main

import (
	"bytes"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/pig/internal/pigtest"
)

// club is an account with a game of each kind that a restore treats differently.
type club struct {
	*pigtest.Client
	finished, onScreen, atTable string
}

func newClub(t *testing.T, url string) club {
	c := club{Client: pigtest.NewPlayer(t, url, "Alice")}
	c.finished = playOut(c.Client).ID
	c.onScreen = c.Launch(`{"seats": [{"name": "A"}, {"name": "B"}]}`).ID
	c.atTable = c.Launch(`{"rules": {"dice": "table"}, "seats": [{"name": "A"}, {"name": "B"}]}`).ID
	c.Play(c.atTable, "turns", `{"points": 5}`, "Idempotency-Key", "first").Want(200)
	return c
}

func (c club) checkRestored(t *testing.T, database string) {
	t.Helper()
	host := c.At(pigtest.Serve(t, pigtest.Options{Database: database}).URL)
	if inPlay, over := host.Game(c.onScreen).Fairness.Seeds, host.Game(c.finished).Fairness.Seeds; len(inPlay) != 2 || len(over) != 0 {
		t.Errorf("the game in play has %d seeds, and the finished one %d", len(inPlay), len(over))
	}
	host.Play(c.onScreen, "roll", "").Want(200)
	host.Play(c.atTable, "turns", `{"points": 5}`).Want(200)
	expect(t, 0, "OK:", "verify", database)
}

func TestBackupWhileServingAndRestore(t *testing.T) {
	t.Parallel()
	service, folder := pigtest.Serve(t, pigtest.Options{}), t.TempDir()
	c, backup, restored := newClub(t, service.URL), filepath.Join(folder, "back up?.db"), filepath.Join(folder, "pig.db")
	var (
		load sync.WaitGroup
		done atomic.Bool
	)
	load.Go(func() {
		for !done.Load() {
			playOut(c.Client)
		}
	})
	output, code := pigtest.Run(t, "backup", "--database", service.Database, backup)
	done.Store(true)
	if load.Wait(); code != 0 {
		t.Fatal(output)
	}
	expect(t, 1, "exists already", "backup", "--database", service.Database, backup)
	c.Play(c.onScreen, "roll", "").Want(200) // the original goes on

	expect(t, 1, "is serving it", "restore", "--database", service.Database, backup)
	expect(t, 0, "Restored", "restore", "--database", restored, backup)
	c.checkRestored(t, restored)
	c.checkRestored(t, backup) // one who serves the backup itself is as safe
}

func TestRestoreOnPostgres(t *testing.T) {
	t.Parallel()
	server := pigtest.OwnPostgres(t)
	original, err := server.NewDatabase()
	pigtest.Check(t, err)
	restored, err := server.NewDatabase()
	pigtest.Check(t, err)
	c, dump := newClub(t, pigtest.Serve(t, pigtest.Options{Database: original}).URL), filepath.Join(t.TempDir(), "pig.dump")
	expect(t, 1, "pg_dump", "backup", "--database", original, dump)
	server.Tool(t, "pg_dump", "-Fc", "-f", dump, original)
	server.Tool(t, "pg_restore", "-d", restored, dump)
	expect(t, 0, "a new seed: 1", "restore", "--database", restored)
	c.checkRestored(t, restored)
}

func TestCopyToPostgres(t *testing.T) {
	t.Parallel()
	target := pigtest.PostgresURL(t)
	service := pigtest.Serve(t, pigtest.Options{Env: []string{"PIG_WEBHOOK_ALLOW=127.0.0.1"}})
	c := newClub(t, service.URL)
	c.Post("/v1/webhooks", `{"url": "`+service.URL+`/nothing"}`).Want(201)
	c.Play(c.onScreen, "commit", "").Want(200)
	everything := func(host *pigtest.Client) (all []byte) {
		for path := range strings.FieldsSeq("games exports webhooks players/me/stats players/me/standings games/" + c.finished + "/events") {
			all = append(all, host.Get("/v1/"+path).Want(200).Body...)
		}
		return append(all, host.Play(c.atTable, "turns", `{"points": 5}`, "Idempotency-Key", "first").Want(200).Body...)
	}
	before := everything(c.Client)
	recoveryCode := c.Post("/v1/players/me/recovery-code", "").Want(201).Body
	expect(t, 1, "another process is serving it", "copy", "--database", service.Database, target)
	service.Kill()
	expect(t, 0, "Copied", "copy", "--database", service.Database, target)
	expect(t, 1, "not empty", "copy", "--database", service.Database, target)

	host := c.At(pigtest.Serve(t, pigtest.Options{Database: target}).URL)
	if after := everything(host); !bytes.Equal(after, before) {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
	if metrics := host.Get("/metrics").Body; !bytes.Contains(metrics, []byte("\npig_webhook_backlog 1\n")) {
		t.Error("the delivery that was waiting is lost")
	}
	host.Post("/v1/sign-in", string(recoveryCode)).Want(200)
	host.Play(c.onScreen, "roll", "").Want(200)
	expect(t, 0, "OK: 3 games", "verify", target)
}
