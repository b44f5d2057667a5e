package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	sqlite3 "modernc.org/sqlite/lib"

	gormsqlite "github.com/libtnb/sqlite"
)

// CopyFile writes a consistent copy of a SQLite database, which may be serving, to a new file. The copy is marked as a backup.
func CopyFile(ctx context.Context, source, target string) error {
	if IsPostgres(source) {
		return errors.New("this copies SQLite files only: for PostgreSQL use pg_dump")
	}
	if !IsFile(target) {
		return errors.New("the copy must be named by the path of a file")
	}
	if err := checkNotServed(target); err != nil {
		return fmt.Errorf("cannot write %s: %w", target, err)
	}
	for _, suffix := range []string{"", "-wal"} {
		if _, err := os.Lstat(target + suffix); err == nil {
			return fmt.Errorf("%s exists already: move it away, or choose another name", target+suffix)
		}
	}
	factsTable, err := factsTableOf(ctx, source)
	if err != nil {
		return err
	}

	// The copy gets its name only when it is whole and marked.
	draft, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".partial-*")
	if err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	defer func() { _, _ = draft.Close(), os.Remove(draft.Name()) }()
	if err := Snapshot(ctx, source, draft.Name()); err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	insert := "INSERT OR IGNORE INTO " + factsTable + " (name, value) VALUES (?, ?)"
	fact := RestoredFact()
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

// MarkRestored marks a database as a backup. It refuses one that is being served.
func (db *DB) MarkRestored(ctx context.Context) error {
	return db.Write(ctx, func(tx *gorm.DB) error {
		isFree := true // a SQLite file was locked when it was opened
		if db.Shared() {
			err := tx.Raw("SELECT pg_try_advisory_xact_lock(?, hashtext(current_schema()))", lockKey).Scan(&isFree).Error
			if err != nil {
				return err
			}
		}
		if !isFree {
			return errors.New("an instance is serving that database: stop them all first")
		}
		return RestoredFact().Save(tx)
	})
}

// CheckPages reads every page of the database, and gives what is wrong with them.
func (db *DB) CheckPages(snapshot *gorm.DB) (faults []string, err error) {
	if !db.Shared() {
		err = snapshot.Raw("SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'").Scan(&faults).Error
		if sqliteCode(err) == sqlite3.SQLITE_CORRUPT {
			return append(faults, err.Error()), nil
		}
		return faults, err
	}
	// PostgreSQL checks a page as it reads it.
	tables, err := snapshot.Migrator().GetTables()
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		var mayRead bool // another program's tables may share the schema
		if err := snapshot.Raw("SELECT has_table_privilege(quote_ident(?), 'SELECT')", table).Scan(&mayRead).Error; err != nil {
			return nil, err
		}
		if !mayRead {
			continue
		}
		if err := snapshot.Exec("SELECT SUM(length(CAST(t AS TEXT))) FROM ? AS t", clause.Table{Name: table}).Error; err != nil {
			return []string{fmt.Sprintf("table %s: %v", table, err)}, nil
		}
	}
	return nil, nil
}

// factsTableOf checks that a file is one of ours, and names the table that has its facts.
// It takes any schema, since a backup is made before an upgrade and may be restored after one.
func factsTableOf(ctx context.Context, file string) (table string, err error) {
	db, _, err := Inspect(ctx, file)
	if err != nil {
		return "", err
	}
	table = "facts"
	if !db.reader.Migrator().HasTable(table) {
		table = "marks" // its name in schema 1
	}
	return table, db.Close()
}

// Snapshot writes all that a SQLite file of ours holds into a new or empty file.
func Snapshot(ctx context.Context, source, target string) error {
	return execOnFile(ctx, source, "VACUUM INTO ?", target)
}

func execOnFile(ctx context.Context, file, statement string, args ...any) error {
	db, err := sql.Open(gormsqlite.DriverName, sqliteURL(file, "_pragma=busy_timeout(5000)"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, statement, args...)
	return errors.Join(err, db.Close())
}
