package main

import (
	"database/sql"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

// foreignSchemas are other programs' tables, under names that we use too.
var foreignSchemas = []string{
	"CREATE TABLE games (title TEXT)",
	"CREATE TABLE migrations (version BIGINT)",
	"CREATE TABLE migrations (id BIGINT, name TEXT); CREATE TABLE games (title TEXT)",
	"CREATE TABLE migrations (version BIGINT); INSERT INTO migrations VALUES (1); CREATE TABLE games (title TEXT)",
}

const postgresTables = "SELECT COALESCE(string_agg(tablename, ' ' ORDER BY tablename), '') FROM pg_tables WHERE schemaname = 'public'"

// filesIn gives the contents of a folder's files. That of a -shm is left out: it is shared memory, in which any reader takes a place.
func filesIn(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	pigtest.Check(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		pigtest.Check(t, err)
		if strings.HasSuffix(entry.Name(), "-shm") {
			content = nil
		}
		files[entry.Name()] = string(content)
	}
	return files
}

// leaveCrashed makes a database as a killed program leaves it, with its tables in the log alone.
func leaveCrashed(t *testing.T, file string) {
	live := pigtest.SQLiteFile(t)
	db, err := sql.Open("sqlite", live)
	pigtest.Check(t, err)
	_, err = db.ExecContext(t.Context(), "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name TEXT)")
	pigtest.Check(t, err)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		content, err := os.ReadFile(live + suffix)
		pigtest.Check(t, err)
		pigtest.Check(t, os.WriteFile(file+suffix, content, 0o600))
	}
	pigtest.Check(t, db.Close())
}

func TestNoCommandTouchesAForeignFile(t *testing.T) {
	t.Parallel()
	target := pigtest.PostgresURL(t)
	makers := []func(file string){func(file string) { leaveCrashed(t, file) }}
	for _, text := range []string{"\n", "a shopping list"} {
		makers = append(makers, func(file string) { pigtest.Check(t, os.WriteFile(file, []byte(text), 0o600)) })
	}
	for _, schema := range append([]string{"CREATE VIEW one AS SELECT 1"}, foreignSchemas...) {
		makers = append(makers, func(file string) { pigtest.Exec(t, file, "PRAGMA journal_mode = WAL; "+schema) })
	}
	for i, makeFile := range makers {
		file := pigtest.SQLiteFile(t)
		makeFile(file)
		folder := filepath.Dir(file)
		before, other := filesIn(t, folder), filepath.Join(folder, "other.db")
		for _, args := range [][]string{
			{"serve", "--addr", "127.0.0.1:0", "--database", file}, {"verify", "--database", file}, {"restore", "--database", file},
			{"restore", "--database", other, file}, {"backup", "--database", file, other}, {"copy", "--database", file, target},
		} {
			expect(t, 1, "cannot open the database", args...)
			if !maps.Equal(filesIn(t, folder), before) {
				t.Fatalf("pig %v changed the folder of file %d", args, i)
			}
		}
	}
	if tables := pigtest.QueryText(t, target, postgresTables); tables != "" {
		t.Errorf("copy made %s", tables)
	}
}

func TestNoCommandTouchesAForeignSchema(t *testing.T) {
	t.Parallel()
	service, database := pigtest.Serve(t, pigtest.Options{}), pigtest.PostgresURL(t)
	service.Kill()
	for _, schema := range foreignSchemas {
		pigtest.Exec(t, database, "DROP TABLE IF EXISTS games, migrations; "+schema)
		before := pigtest.QueryText(t, database, postgresTables)
		for _, args := range [][]string{
			{"serve", "--addr", "127.0.0.1:0", "--database", database}, {"verify", database}, {"restore", "--database", database},
			{"copy", "--database", service.Database, database},
		} {
			expect(t, 1, "another program's database", args...)
		}
		if after := pigtest.QueryText(t, database, postgresTables); after != before {
			t.Errorf("the tables were %s, and are %s", before, after)
		}
	}
}

func TestRestoreRefusesADatabaseWithNothingOfOurs(t *testing.T) {
	t.Parallel()
	database, file := pigtest.PostgresURL(t), pigtest.SQLiteFile(t)
	expect(t, 1, "nothing of Pig's", "restore", "--database", database)
	pigtest.Exec(t, database, "CREATE TABLE invoices (id BIGINT)")
	expect(t, 1, "nothing of Pig's", "restore", "--database", database)
	if tables := pigtest.QueryText(t, database, postgresTables); tables != "invoices" {
		t.Errorf("the tables are %s", tables)
	}
	pigtest.Check(t, os.WriteFile(file, nil, 0o600))
	expect(t, 1, "not a Pig database", "restore", "--database", file)
	if files := filesIn(t, filepath.Dir(file)); len(files) != 1 || files["pig.db"] != "" {
		t.Errorf("the empty file was changed, or has %d others beside it", len(files)-1)
	}
}

func TestCopyLeavesAnOlderFileAsItIs(t *testing.T) {
	t.Parallel()
	original, err := os.ReadFile("../../internal/repo/testdata/format-1.db")
	pigtest.Check(t, err)
	file, target := pigtest.SQLiteFile(t), pigtest.PostgresURL(t)
	pigtest.Check(t, os.WriteFile(file, original, 0o600))
	expect(t, 0, "Copied", "copy", "--database", file, target)
	expect(t, 1, "not empty", "copy", "--database", file, target)
	expect(t, 0, "OK:", "verify", target)
	want := map[string]string{"pig.db": string(original), "pig.db.lock": ""}
	if !maps.Equal(filesIn(t, filepath.Dir(file)), want) {
		t.Error("the file was changed, or others were left beside it")
	}
}

func TestKeyValueSettingsNamePostgreSQL(t *testing.T) {
	t.Parallel()
	database := pigtest.PostgresURL(t)
	parts, err := url.Parse(database)
	pigtest.Check(t, err)
	settings := fmt.Sprintf("host=%s port=%s user=pig password='a b@c' dbname=%s", parts.Hostname(), parts.Port(), parts.Path[1:])
	playOut(pigtest.NewPlayer(t, pigtest.Serve(t, pigtest.Options{Database: settings}).URL, "Alice"))
	expect(t, 0, "OK: 1 games", "verify", database)
	expect(t, 0, "OK: 1 games", "verify", settings)
}

func TestNoCommandShowsAPassword(t *testing.T) {
	t.Parallel()
	const password = "s3cret"
	server, err := url.Parse(pigtest.PostgresURL(t))
	pigtest.Check(t, err)
	fill := strings.NewReplacer("ADDR", server.Host, "HOST", server.Hostname(), "PORT", server.Port(), "WORD", password)
	expect(t, 1, "without jdbc:", "serve", "--addr", "127.0.0.1:0", "--database", fill.Replace("jdbc:postgresql://ADDR/absent"))
	for _, pattern := range []string{
		"postgres://pig:WORD@ADDR/absent", "postgres://pig:WORD%zz@ADDR/absent", "postgres://ADDR/WORD@ADDR/absent?user=pig",
		"host=HOST port=PORT user=pig password=WORD dbname=absent", "host=HOST port=PORT user= password=WORD",
		"host=HOST;password=WORD", "Server=HOST;Pwd=WORD", "jdbc:postgresql://ADDR/absent?password=WORD",
		"mysql://pig:WORD@ADDR/absent", "postgres:/pig:WORD@ADDR/absent", "pig:WORD@ADDR",
	} {
		name, file := fill.Replace(pattern), pigtest.SQLiteFile(t)
		commands := [][]string{
			{"serve", "--addr", "127.0.0.1:0", "--database", name}, {"verify", name}, {"backup", "--database", name, file},
			{"restore", "--database", name}, {"restore", "--database", name, file}, {"copy", "--database", name, name},
		}
		if strings.Contains(pattern, ":WORD") || strings.Contains(pattern, "=WORD") { // it is given in the wrong place
			commands = append(commands, []string{name}, []string{"--databse=" + name}, []string{"verify", name, name})
		}
		for _, args := range commands {
			if output, code := pigtest.Run(t, args...); code == 0 || strings.Contains(output, password) {
				t.Errorf("pig %v: exit %d: %s", args, code, output)
			}
		}
	}
}
