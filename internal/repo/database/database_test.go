package database

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// firstMigration has the tables by which a database is known to be ours.
var firstMigration = Migration{Name: "first", SQL: "CREATE TABLE games (id {key}); CREATE TABLE facts (name TEXT PRIMARY KEY, value {blob});"}

func tryOpen(t *testing.T, name string, later ...Migration) (*DB, error) {
	return Open(t.Context(), Options{
		Name: name, Migrations: append([]Migration{firstMigration}, later...), Now: time.Now, Log: slog.New(slog.DiscardHandler),
	})
}

func open(t *testing.T, name string) *DB {
	t.Helper()
	db, err := tryOpen(t, name)
	pigtest.Check(t, err)
	t.Cleanup(func() { pigtest.Check(t, db.Close()) })
	return db
}

func settingInWrite(t *testing.T, db *DB, query string) (value string) {
	t.Helper()
	pigtest.Check(t, db.Write(t.Context(), func(tx *gorm.DB) error { return tx.Raw(query).Scan(&value).Error }))
	return value
}

func TestCommitsWaitForTheDisk(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		const query = "SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous"
		if got := settingInWrite(t, open(t, pigtest.SQLiteFile(t)), query); got != "wal 2" { // FULL
			t.Errorf("got %q", got)
		}
	})
	t.Run("postgres", func(t *testing.T) {
		// The server's own default is on, so this database is first made to say off.
		url := pigtest.PostgresURL(t)
		pigtest.Exec(t, url, "DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET synchronous_commit = off', current_database()); END $$")
		if got := pigtest.QueryText(t, url, "SHOW synchronous_commit"); got != "off" {
			t.Fatalf("a plain connection has %q", got)
		}
		if got := settingInWrite(t, open(t, url), "SHOW synchronous_commit"); got != "on" {
			t.Errorf("got %q", got)
		}
		if got := settingInWrite(t, open(t, pigtest.PgBouncer(t, url)), "SHOW synchronous_commit"); got != "on" {
			t.Errorf("through PgBouncer, got %q", got)
		}
	})
}

func TestBothSidesOfADeadlockAreStored(t *testing.T) {
	url := pigtest.PostgresURL(t)
	db := open(t, url)
	pigtest.Exec(t, url, "INSERT INTO games VALUES (1), (2)")
	var (
		writers, firstLocks sync.WaitGroup
		attempts            atomic.Int32
	)
	firstLocks.Add(2)
	for first, second := range map[int]int{1: 2, 2: 1} {
		locked := sync.OnceFunc(firstLocks.Done)
		writers.Go(func() {
			err := db.Write(t.Context(), func(tx *gorm.DB) error {
				attempts.Add(1)
				err := tx.Exec("UPDATE games SET id = id WHERE id = ?", first).Error
				locked()
				firstLocks.Wait()
				return errors.Join(err, tx.Exec("UPDATE games SET id = id WHERE id = ?", second).Error)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if attempts.Load() < 3 {
		t.Errorf("%d attempts cannot have met a deadlock", attempts.Load())
	}
}

func TestAChangeThatFailsTakesNoOtherOfItsBatchWithIt(t *testing.T) {
	errFault, faulty := errors.New("at fault"), []int{3, 17, 38, 39}
	var stored []int
	group := &Group[int]{store: func(changes []int) error {
		if slices.ContainsFunc(changes, func(change int) bool { return slices.Contains(faulty, change) }) {
			return errFault
		}
		stored = append(stored, changes...)
		return nil
	}}
	var batch []*call[int, struct{}]
	for i := range 40 {
		batch = append(batch, &call[int, struct{}]{in: i})
	}
	group.storeBatch(batch)
	for i, c := range batch {
		if errors.Is(c.err, errFault) != slices.Contains(faulty, i) || slices.Contains(stored, i) == slices.Contains(faulty, i) {
			t.Errorf("change %d: got %v, and stored are %v", i, c.err, stored)
		}
	}
	if len(stored) != 36 {
		t.Errorf("%d changes were stored", len(stored))
	}
}

func TestAMigrationThatFailsLeavesTheDatabaseAsItWas(t *testing.T) {
	pigtest.Databases(t, func(t *testing.T, name string) {
		db, err := tryOpen(t, name)
		pigtest.Check(t, err)
		pigtest.Check(t, db.Close())

		errCut := errors.New("cut short")
		_, err = tryOpen(t, name,
			Migration{Name: "second", SQL: "ALTER TABLE games RENAME COLUMN id TO other;"},
			Migration{Name: "third", SQL: "INSERT INTO games VALUES (1);", Convert: func(*gorm.DB, *slog.Logger) error { return errCut }})
		if !errors.Is(err, errCut) {
			t.Fatalf("got %v", err)
		}
		if got := settingInWrite(t, open(t, name), "SELECT COUNT(id) FROM games"); got != "0" {
			t.Errorf("there are %s games", got)
		}
	})
}

func TestAPoolerThatSharesSessionsIsRefused(t *testing.T) {
	url := pigtest.PostgresURL(t)
	for _, settings := range [][]string{
		{"pool_mode = transaction"}, {"pool_mode = statement"}, {"pool_mode = transaction", "server_round_robin = 1", "min_pool_size = 3"},
	} {
		if _, err := tryOpen(t, pigtest.PgBouncer(t, url, settings...)); !errors.Is(err, errSharedSessions) {
			t.Errorf("with %q, got %v", settings, err)
		}
	}
}

func TestTheIsolationIsSetAndTheConnectTimeoutIsKept(t *testing.T) {
	url := pigtest.PostgresURL(t)
	pigtest.Exec(t, url, `DO $$ BEGIN
		EXECUTE format('ALTER DATABASE %I SET default_transaction_isolation = serializable', current_database()); END $$`)
	db := open(t, url+"&connect_timeout=9")
	if got := settingInWrite(t, db, "SHOW transaction_isolation"); got != "read committed" {
		t.Errorf("the isolation is %q", got)
	}
	if got := db.notices.config.ConnectTimeout; got != 9*time.Second {
		t.Errorf("the timeout is %v", got)
	}
}

func TestAFileWithOnlyLitestreamsTablesIsTakenAndMadePrivate(t *testing.T) {
	file := pigtest.SQLiteFile(t)
	pigtest.Exec(t, file, "CREATE TABLE _litestream_seq (id INTEGER PRIMARY KEY, seq INTEGER); CREATE TABLE _litestream_lock (id INTEGER)")
	pigtest.Check(t, os.Chmod(file, 0o644))
	open(t, file)
	for _, name := range []string{file, file + "-wal", file + "-shm"} {
		info, err := os.Stat(name)
		pigtest.Check(t, err)
		if info.Mode().Perm() != privateFile {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

func TestAskingWhetherItIsWritableLeavesNothingToReplicate(t *testing.T) {
	file := pigtest.SQLiteFile(t)
	db := open(t, file)
	before, err := os.ReadFile(file + "-wal")
	pigtest.Check(t, err)
	pigtest.Check(t, db.Writable(t.Context()))
	after, err := os.ReadFile(file + "-wal")
	pigtest.Check(t, err)
	if !bytes.Equal(before, after) {
		t.Errorf("the log went from %d bytes to %d", len(before), len(after))
	}
}
