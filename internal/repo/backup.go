package repo

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	gormsqlite "github.com/libtnb/sqlite"
	"gorm.io/gorm"
)

// restoredMark says that the database is a copy from the past. Its games may
// have finished since and shown their seeds, so they must not be played on.
const restoredMark = "restored"

// Backup writes a consistent copy of a SQLite database, which may be serving,
// to a new file. The copy is marked, so that however it comes to be served, its
// server-dice games in play are abandoned first.
func Backup(ctx context.Context, options Options, target string) (err error) {
	if IsPostgres(options.Database) {
		return errors.New("this copies SQLite files only: for PostgreSQL use pg_dump, and run restore after loading it")
	}
	for _, suffix := range []string{"", "-wal"} {
		if _, err := os.Lstat(target + suffix); err == nil {
			return fmt.Errorf("%s exists already: move it away, or choose another name", target+suffix)
		}
	}
	options.ReadOnly = true
	source, err := Open(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()

	// The copy gets its name only when it is whole and marked.
	draft, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".partial-*")
	if err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	defer func() { _, _ = draft.Close(), os.Remove(draft.Name()) }()
	if err := execOn(ctx, options.Database, "VACUUM INTO ?", draft.Name()); err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	if err := execOn(ctx, draft.Name(), "INSERT OR IGNORE INTO marks (name, value) VALUES (?, x'01')", restoredMark); err != nil {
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

func execOn(ctx context.Context, file, statement string, args ...any) error {
	db, err := sql.Open(gormsqlite.DriverName, sqliteURL(file, "_pragma=busy_timeout(5000)"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, statement, args...)
	return errors.Join(err, db.Close())
}

// Restored reports whether the database is a restored copy whose games have yet to be dealt with.
func (s *Store) Restored(ctx context.Context) (bool, error) {
	var marks int64
	err := s.read(ctx, func(db *gorm.DB) error {
		return db.Model(&markRow{}).Where("name = ?", restoredMark).Count(&marks).Error
	})
	return marks > 0, err
}

// MarkRestored marks a database that other tools have brought back from a backup.
func MarkRestored(ctx context.Context, options Options) error {
	return withExisting(ctx, options, func(s *Store) error {
		return s.write(ctx, func(tx *gorm.DB) error { return setMark(tx, restoredMark, []byte{1}) })
	})
}

// ClearRestored records that a restored copy's games have been dealt with.
func (s *Store) ClearRestored(ctx context.Context) error {
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Delete(&markRow{Name: restoredMark}).Error })
}

// withExisting opens a database for writing, but does not make a file that is not there.
func withExisting(ctx context.Context, options Options, use func(*Store) error) error {
	if !IsPostgres(options.Database) {
		if _, err := findFile(options.Database, false); err != nil {
			return fmt.Errorf("cannot open the database %s: %w", options.Database, err)
		}
	}
	store, err := Open(ctx, options)
	if err != nil {
		return err
	}
	return errors.Join(use(store), store.Close())
}
