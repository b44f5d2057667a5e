// Package repo keeps games, accounts and the webhook outbox in SQLite or
// PostgreSQL, through GORM. A write that returns nil is on disk.
package repo

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"example.com/pig/internal/domain"
	"example.com/pig/metrics"
)

// Options says which database to open, and how.
type Options struct {
	// Database is a SQLite file or a postgres:// URL.
	Database string
	// ReadOnly opens it beside a running service, without changing or migrating it.
	ReadOnly bool
	Now      func() time.Time
	// Metrics is needed only by a store that will commit changes.
	Metrics *metrics.Store
}

// Store is an open database.
type Store struct {
	database
	now     func() time.Time
	metrics *metrics.Store
	lastKey atomic.Int64

	commits     *batcher[*Change, struct{}]
	gameReads   *batcher[int64, *Game]
	playerReads *batcher[int64, *Player]
	eventReads  singleflight.Group

	// The caches are filled only where no other process can write.
	games   gameCache
	players *lru.Cache[int64, *Player]
	// playerWrites keeps a read of an old player from refilling the cache after a write.
	playerWrites sync.RWMutex

	health   health
	enqueued chan struct{}
}

// database is what differs between SQLite and PostgreSQL.
type database struct {
	reader, writer *gorm.DB
	pools          map[string]*sql.DB
	// words fills in the migrations.
	words *strings.Replacer
	// timeout bounds each use of a database across a network. It is 0 for a file.
	timeout time.Duration
	// isOutage tells a failure of the database from a failure of one statement.
	isOutage func(error) bool
	// isConflict tells that another writer got there first.
	isConflict func(error) bool
	// peers is nil for a database that this process has to itself.
	peers   *peers
	release func() error
}

// Open opens a database, making or migrating it as needed.
func Open(ctx context.Context, options Options) (*Store, error) {
	open := openSQLite
	if IsPostgres(options.Database) {
		open = openPostgres
	}
	db, err := open(ctx, options)
	if err != nil {
		return nil, err
	}
	s := &Store{database: db, now: options.Now, metrics: options.Metrics, enqueued: make(chan struct{}, 1)}
	if err := s.migrate(ctx, options.ReadOnly); err != nil {
		return nil, errors.Join(err, db.close())
	}
	s.games, s.players = newGameCache(), newCache[*Player](cachedPlayers)
	s.commits = newBatcher(s.commitBatch)
	s.gameReads = newBatcher(byKey(s.readGames))
	s.playerReads = newBatcher(byKey(s.readPlayers))
	return s, nil
}

// Close finishes the writes that are waiting and closes the database.
func (s *Store) Close() error {
	s.commits.stop()
	s.gameReads.stop()
	s.playerReads.stop()
	return s.close()
}

// Pools gives the connection pools by name, for metrics.
func (s *Store) Pools() map[string]*sql.DB { return s.pools }

// Shared reports whether other instances may be writing to the database too.
func (s *Store) Shared() bool { return s.peers != nil }

func (d *database) close() error {
	var errs []error
	for _, pool := range d.pools {
		errs = append(errs, pool.Close())
	}
	if d.release != nil {
		errs = append(errs, d.release())
	}
	return errors.Join(errs...)
}

// addPool keeps a pool to be closed with the database, and opens GORM on it through its dialector.
func (d *database) addPool(ctx context.Context, name string, pool *sql.DB, size int, dialector gorm.Dialector, rowsPerStatement int) (*gorm.DB, error) {
	d.pools[name] = pool
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	if err := pool.PingContext(ctx); err != nil {
		return nil, err
	}
	// GORM's own log would print the values of failed statements, secrets among them.
	return gorm.Open(dialector, &gorm.Config{
		Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true, CreateBatchSize: rowsPerStatement,
	})
}

// read runs queries that change nothing.
func (s *Store) read(ctx context.Context, query func(db *gorm.DB) error) error {
	ctx, cancel := s.bound(ctx)
	defer cancel()
	return s.explain(query(s.reader.WithContext(ctx)))
}

// write runs one transaction.
func (s *Store) write(ctx context.Context, change func(tx *gorm.DB) error) error {
	ctx, cancel := s.bound(ctx)
	defer cancel()
	err := s.explain(s.writer.WithContext(ctx).Transaction(change))
	if errors.Is(err, errOutage) {
		s.health.failed.Store(true)
	}
	return err
}

// bound detaches a use of the database from its caller: one who hangs up must
// not leave it unclear whether a write happened.
func (s *Store) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx = context.WithoutCancel(ctx)
	if s.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.timeout)
}

var (
	errOutage = domain.Refuse(domain.Unavailable, "The database is not available. Try again shortly, with the same Idempotency-Key.")
	errBusy   = domain.Refuse(domain.Unavailable, "The service is too busy. Try again shortly.")

	// ErrStale means that another writer got there first: load again and decide again.
	ErrStale = domain.Refuse(domain.Unavailable, "Another request got there first. Try again.")
)

// explain turns a driver's error into one that callers can act on, keeping the cause for the log.
func (s *Store) explain(err error) error {
	switch {
	case err == nil || domain.CodeOf(err) != domain.Internal:
		return err
	case s.isOutage(err):
		return fmt.Errorf("%w (%w)", errOutage, err)
	case s.isConflict(err):
		return fmt.Errorf("%w (%w)", ErrStale, err)
	default:
		return err
	}
}

func insert[Row any](tx *gorm.DB, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.Create(&rows).Error
}

// millis is the stored form of a time. The zero time is 0.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func timeOf(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}

// orNull stores the zero value as NULL, which keeps it out of partial indexes.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
