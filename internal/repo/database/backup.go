package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	gormsqlite "github.com/libtnb/sqlite"
)

// CopyFile writes a consistent copy of a SQLite database, which may be serving, to a new file. The copy has one more fact.
func CopyFile(ctx context.Context, source, target string, fact Fact) error {
	if IsPostgres(source) {
		return errors.New("this copies SQLite files only: for PostgreSQL use pg_dump, and run restore after loading it")
	}
	for _, suffix := range []string{"", "-wal"} {
		if _, err := os.Lstat(target + suffix); err == nil {
			return fmt.Errorf("%s exists already: move it away, or choose another name", target+suffix)
		}
	}
	factsTable, err := factsTableOf(ctx, source)
	if err != nil {
		return fmt.Errorf("cannot open the database %s: %w", source, err)
	}

	// The copy gets its name only when it is whole and has the fact.
	draft, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".partial-*")
	if err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	defer func() { _, _ = draft.Close(), os.Remove(draft.Name()) }()
	if err := execOnFile(ctx, source, "VACUUM INTO ?", draft.Name()); err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	insert := "INSERT OR IGNORE INTO " + factsTable + " (name, value) VALUES (?, ?)"
	if err := execOnFile(ctx, draft.Name(), insert, fact.Name, fact.Value); err != nil {
		return fmt.Errorf("cannot mark the copy: %w", err)
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), target); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can sync a folder
	}
	return nil
}

// factsTableOf checks that a file is one of ours, and names the table that has its facts.
// It takes any schema, since a backup is made before an upgrade and may be restored after one.
func factsTableOf(ctx context.Context, file string) (table string, err error) {
	db := &DB{options: Options{Name: file, ReadOnly: true}, pools: map[string]*sql.DB{}}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := db.openSQLite(ctx); err != nil {
		return "", err
	}
	for _, table := range []string{"facts", "marks"} { // marks is its name in schema 1
		if db.reader.Migrator().HasTable(table) {
			return table, nil
		}
	}
	return "", errors.New("it is not a Pig database")
}

func execOnFile(ctx context.Context, file, statement string, args ...any) error {
	db, err := sql.Open(gormsqlite.DriverName, sqliteURL(file, "_pragma=busy_timeout(5000)"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, statement, args...)
	return errors.Join(err, db.Close())
}
