package main

import (
	"bufio"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
)

const format1 = "../../internal/repo/testdata/format-1"

// loadFormat1 fills a database as the first release left one, and gives the token of an account in it.
func loadFormat1(t *testing.T, database string) (token string) {
	read := func(ending string) []byte {
		data, err := os.ReadFile(format1 + ending)
		pigtest.Check(t, err)
		return data
	}
	if repo.IsPostgres(database) {
		pigtest.Exec(t, database, string(read(".sql")))
	} else {
		pigtest.Check(t, os.WriteFile(database, read(".db"), 0o600))
	}
	var recorded struct{ Token string }
	pigtest.Check(t, json.Unmarshal(read(".json"), &recorded))
	return recorded.Token
}

func TestAMigrationThatIsKilledStartsAgain(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		token := loadFormat1(t, database)
		pigtest.Exec(t, database, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
			INSERT INTO players SELECT i, 'id', 'More', tokens, state, rating, 0, 0 FROM n, players WHERE name = 'Alice'`)

		command := pigtest.Command(t, "--addr", pigtest.FreeAddr(), "--database", database)
		log, err := command.StderrPipe()
		pigtest.Check(t, err)
		pigtest.Check(t, command.Start())
		for lines := bufio.NewScanner(log); lines.Scan() && !strings.Contains(lines.Text(), `"done":1000,"of":10002`); {
			t.Log(lines.Text())
		}
		pigtest.Check(t, command.Process.Kill())
		_ = command.Wait() // it was killed
		if schema := pigtest.QueryText(t, database, "SELECT MAX(version) FROM migrations"); schema != "1" {
			t.Fatalf("the kill left schema %s", schema)
		}

		service := pigtest.Serve(t, pigtest.Options{Database: database})
		pigtest.NewClient(t, service.URL, token).Get("/v1/players/me").Want(200)
		if tokens := pigtest.QueryText(t, database, "SELECT COUNT(*) FROM tokens"); tokens != "10001" {
			t.Errorf("there are %s tokens", tokens)
		}
		expect(t, 0, "OK:", "verify", database)
	})
}

func TestABackupOfAnOlderSchemaIsMadeAndRestored(t *testing.T) {
	t.Parallel()
	old, backup, restored := pigtest.SQLiteFile(t), pigtest.SQLiteFile(t), pigtest.SQLiteFile(t)
	loadFormat1(t, old)
	expect(t, 0, "Copied", "backup", "--database", old, backup)
	if schema := pigtest.QueryText(t, backup, "SELECT MAX(version) FROM migrations"); schema != "1" {
		t.Errorf("the backup has schema %s, which the older release cannot open", schema)
	}
	expect(t, 0, "with a new seed: 2", "restore", "--database", restored, backup)
	expect(t, 0, "OK:", "verify", restored)
}
