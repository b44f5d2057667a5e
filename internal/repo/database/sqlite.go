package database

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	gormsqlite "github.com/libtnb/sqlite"
	"gorm.io/gorm"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// FULL syncs the log at every commit, which is what lets a reply mean "on disk".
	sqliteWriter = "_txlock=immediate&_pragma=busy_timeout(2000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=cache_size(-2000)&_pragma=wal_autocheckpoint(4000)&_pragma=journal_size_limit(67108864)&_pragma=temp_store(MEMORY)" +
		"&_pragma=foreign_keys(1)&_time_format=sqlite"
	sqliteReader = "_pragma=busy_timeout(2000)&_pragma=query_only(1)&_time_format=sqlite"

	sqliteReaders = 4
	// sqliteRows is the most rows in one statement. Each number of rows is a statement to keep prepared.
	sqliteRows = 16
	// privateFile keeps seeds and webhook secrets from the machine's other users.
	privateFile = 0o600
)

func (db *DB) openSQLite(ctx context.Context) error {
	db.dialect = dialect{
		types: strings.NewReplacer(
			"{key}", "INTEGER PRIMARY KEY", "{blob}", "BLOB", "{time}", "DATETIME", "{clustered}", "WITHOUT ROWID"),
		rowsPerStatement: sqliteRows,
		isOutage:         isSQLiteOutage,
		isConflict:       isSQLiteConflict,
	}
	mayCreate := !db.options.ReadOnly && !db.options.MustExist
	path, err := findFile(db.options.Name, mayCreate)
	if err != nil {
		return err
	}
	db.reader, err = db.addSQLitePool(ctx, "reader", path, sqliteReader, sqliteReaders)
	if err != nil {
		return err
	}
	if err := mustBeOurs(db.reader); err != nil {
		return err
	}
	if db.options.ReadOnly {
		db.writer = db.reader // which refuses to write
		return nil
	}
	db.unlock, err = lockFile(path)
	if err != nil {
		return err
	}
	db.writer, err = db.addSQLitePool(ctx, "writer", path, sqliteWriter, 1)
	return err
}

// mustBeOurs comes before anything is written, so that a mistyped path harms no other file.
func mustBeOurs(db *gorm.DB) error {
	var tables []string
	if err := db.Raw("SELECT name FROM sqlite_schema WHERE type = 'table'").Scan(&tables).Error; err != nil {
		return err
	}
	if len(tables) > 0 && (!slices.Contains(tables, "migrations") || !slices.Contains(tables, "games")) {
		return errors.New("it is another program's database: name a new file")
	}
	return nil
}

// findFile gives the one true path of a file, so that two names for it share a lock.
func findFile(name string, create bool) (string, error) {
	if strings.Contains(name, "://") || name == ":memory:" {
		return "", errors.New("give the path of a SQLite file, or a postgres:// URL")
	}
	// Closing a descriptor can drop the process's locks on the file, so one that exists is never opened here.
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, os.ErrNotExist) && create:
		err = os.WriteFile(name, nil, privateFile)
	case err == nil && info.IsDir():
		err = errors.New("it is a folder: name a file in it")
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return "", err
	}
	path, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// lockFile makes this process the file's only writer, which its caches rely on.
func lockFile(path string) (unlock func() error, err error) {
	lock := flock.New(path + ".lock")
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		return nil, err
	case !locked:
		return nil, errors.New("another process is serving it; to run several instances, use PostgreSQL (PIG_DATABASE=postgres://...)")
	}
	return lock.Unlock, nil
}

func sqliteURL(path, settings string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?" + settings
}

func (db *DB) addSQLitePool(ctx context.Context, name, path, settings string, size int) (*gorm.DB, error) {
	pool := sql.OpenDB(preparingConnector{&sqlite.Driver{}, sqliteURL(path, settings)})
	return db.addPool(ctx, name, pool, size, gormsqlite.New(gormsqlite.Config{Conn: pool}))
}

// sqliteCode gives the primary result code of a driver's error, or 0.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

func isSQLiteOutage(err error) bool {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED,
		sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_NOMEM:
		return true
	default:
		return false
	}
}

func isSQLiteConflict(err error) bool { return sqliteCode(err) == sqlite3.SQLITE_CONSTRAINT }
