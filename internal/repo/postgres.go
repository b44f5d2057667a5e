package repo

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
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

func openPostgres(ctx context.Context, options Options) (database, error) {
	config, err := pgx.ParseConfig(options.Database)
	if err != nil {
		// The parser's own words could repeat the password.
		return database{}, errors.New("cannot open the database: its URL should read postgres://user:password@host:port/name")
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
	db := database{
		pools:      map[string]*sql.DB{},
		words:      strings.NewReplacer("{key}", "BIGINT PRIMARY KEY", "{blob}", "BYTEA", "{clustered}", ""),
		timeout:    postgresTimeout,
		isOutage:   isPostgresOutage,
		isConflict: isPostgresConflict,
		peers:      newPeers(config),
	}
	if db.reader, err = db.addPostgresPool(ctx, "reader", config, postgresReaders); err == nil {
		db.writer, err = db.addPostgresPool(ctx, "writer", config, postgresWriters)
	}
	if err != nil {
		return database{}, errors.Join(fmt.Errorf("cannot open the database: %w", err), db.close())
	}
	return db, nil
}

func (d *database) addPostgresPool(ctx context.Context, name string, config *pgx.ConnConfig, size int) (*gorm.DB, error) {
	pool := stdlib.OpenDB(*config)
	return d.addPool(ctx, name, pool, size, postgres.New(postgres.Config{Conn: pool}), postgresRows)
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
