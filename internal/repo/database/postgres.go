package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"

	"example.com/pig/internal/patience"
)

const (
	postgresReaders     = 8
	postgresLongReaders = 4
	postgresWriters     = 4
	// postgresRows is the most rows in one statement. Each statement is a round trip.
	postgresRows = 256
)

// postgresSettings are set on each new connection. PgBouncer would refuse them as start-up parameters.
const postgresSettings = `
	-- A reply means "on disk", whatever the server's default is.
	SET synchronous_commit = on;
	-- Every query here has an index. A plan made while a table was still tiny must not outlive that.
	SET enable_seqscan = off;
	SET jit = off;
	-- Starting workers takes longer than these queries do, and would let one of them take several cores.
	SET max_parallel_workers_per_gather = 0;
	-- An instance that freezes in mid-transaction must not keep its games locked.
	SET idle_in_transaction_session_timeout = '30s'`

func (db *DB) openPostgres(ctx context.Context) error {
	readers, err := parsePostgres(db.options.Name)
	if err != nil {
		return err
	}
	db.dialect = dialect{
		types:            strings.NewReplacer("{key}", "BIGINT PRIMARY KEY", "{blob}", "BYTEA", "{time}", "TIMESTAMPTZ", "{clustered}", ""),
		columns:          postgresColumns,
		rowsPerStatement: postgresRows,
		isOutage:         isPostgresOutage,
		isConflict:       isPostgresConflict,
	}
	db.long.places = make(chan struct{}, postgresLongReaders)
	db.primary = newPrimary(readers)
	// A host that does not answer must leave time to try the others.
	readers.ConnectTimeout = patience.Full / time.Duration(db.primary.hosts)
	readers.OnPgError = survives
	readers.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		ctx, cancel := context.WithTimeout(ctx, patience.Full)
		defer cancel()
		return conn.Exec(ctx, postgresSettings).Close()
	}
	writers := readers.Copy()
	if !db.options.ReadOnly { // a standby may be checked
		readers.ValidateConnect, writers.ValidateConnect = db.primary.acceptReader, db.primary.acceptWriter
	}
	db.notices = newNotices(readers)
	db.writer, err = db.addPostgresPool(ctx, "writer", writers, postgresWriters)
	if err != nil {
		return err
	}
	db.reader, err = db.addPostgresPool(ctx, "reader", readers, postgresReaders)
	if err != nil {
		return err
	}
	db.start(db.sendNotices)
	return nil
}

// parsePostgres never passes on the parser's own words, which could repeat the password.
func parsePostgres(name string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(name)
	if err != nil || hasStrayPassword(config) {
		return nil, errors.New("it should read postgres://user:password@host:port/name, with any @ / ? # or % in the password " +
			"percent-encoded, or host=... user=... password='...' dbname=... with spaces between")
	}
	return config, nil
}

// hasStrayPassword reports whether a slip has put the password among what a failure to connect would show.
func hasStrayPassword(config *pgx.ConnConfig) bool {
	for name := range config.RuntimeParams {
		if strings.Contains(name, "@") {
			return true
		}
	}
	shown := strings.Join([]string{config.Host, config.User, config.Database}, " ")
	return strings.Contains(shown, "=") || config.Password == "" && strings.Contains(config.Database, "@")
}

func (db *DB) addPostgresPool(ctx context.Context, name string, config *pgx.ConnConfig, size int) (*gorm.DB, error) {
	pool := stdlib.OpenDB(*config, stdlib.OptionResetSession(db.primary.dropIfLeft))
	return db.addPool(ctx, name, pool, size, postgres.New(postgres.Config{Conn: pool}))
}

func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func isPostgresOutage(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if code := postgresCode(err); code != "" {
		// Connection, transaction state (a read-only standby), resources, shutdown and I/O.
		return slices.Contains([]string{"08", "25", "53", "57", "58"}, code[:2])
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || slices.ContainsFunc([]error{
		context.DeadlineExceeded, io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrTxDone, pgconn.ErrConnClosed,
	}, func(target error) bool { return errors.Is(err, target) })
}

const uniqueViolation, serializationFailure, deadlock = "23505", "40001", "40P01"

func isPostgresConflict(err error) bool {
	code := postgresCode(err)
	return code == uniqueViolation || code == serializationFailure || code == deadlock
}
