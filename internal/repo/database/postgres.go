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
)

const (
	postgresTimeout = 4 * time.Second
	postgresReaders = 8
	postgresWriters = 4
	// postgresRows is the most rows in one statement. Each statement is a round trip.
	postgresRows = 256
)

// IsPostgres reports whether a database setting names PostgreSQL rather than a file.
func IsPostgres(database string) bool {
	return strings.HasPrefix(database, "postgres://") || strings.HasPrefix(database, "postgresql://")
}

func (db *DB) openPostgres(ctx context.Context) error {
	config, err := pgx.ParseConfig(db.options.Name)
	if err != nil {
		// The parser's own words could repeat the password.
		return errors.New("its URL should read postgres://user:password@host:port/name")
	}
	config.ConnectTimeout = postgresTimeout
	for name, value := range map[string]string{
		// A reply means "on disk", whatever the server's default is.
		"synchronous_commit": "on",
		// Every query here has an index. A plan made while a table was still tiny must not outlive that.
		"enable_seqscan": "off",
		"jit":            "off",
		// An instance that freezes in mid-transaction must not keep its games locked.
		"idle_in_transaction_session_timeout": "30s",
	} {
		config.RuntimeParams[name] = value
	}
	db.dialect = dialect{
		types:            strings.NewReplacer("{key}", "BIGINT PRIMARY KEY", "{blob}", "BYTEA", "{time}", "TIMESTAMPTZ", "{clustered}", ""),
		rowsPerStatement: postgresRows,
		timeout:          postgresTimeout,
		isOutage:         isPostgresOutage,
		isConflict:       isPostgresConflict,
	}
	db.startNotices(config)
	db.reader, err = db.addPostgresPool(ctx, "reader", config, postgresReaders)
	if err != nil {
		return err
	}
	db.writer, err = db.addPostgresPool(ctx, "writer", config, postgresWriters)
	return err
}

func (db *DB) addPostgresPool(ctx context.Context, name string, config *pgx.ConnConfig, size int) (*gorm.DB, error) {
	pool := stdlib.OpenDB(*config)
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

func isPostgresConflict(err error) bool {
	const uniqueViolation, serializationFailure, deadlock = "23505", "40001", "40P01"
	code := postgresCode(err)
	return code == uniqueViolation || code == serializationFailure || code == deadlock
}
