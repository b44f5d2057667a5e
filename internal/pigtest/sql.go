package pigtest

import (
	"database/sql"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver pgx
	_ "modernc.org/sqlite"             // the driver sqlite
)

// Exec runs SQL on a SQLite file or a PostgreSQL database, behind the service's back.
func Exec(t testing.TB, database, statement string) {
	t.Helper()
	db := openSQL(t, database)
	_, err := db.ExecContext(t.Context(), statement)
	Check(t, err)
	Check(t, db.Close())
}

// QueryText gives the one value that a query finds.
func QueryText(t testing.TB, database, query string) (value string) {
	t.Helper()
	db := openSQL(t, database)
	Check(t, db.QueryRowContext(t.Context(), query).Scan(&value))
	Check(t, db.Close())
	return value
}

func openSQL(t testing.TB, database string) *sql.DB {
	t.Helper()
	driver, name := "sqlite", database+"?_pragma=busy_timeout(10000)"
	if strings.HasPrefix(database, "postgres://") {
		driver, name = "pgx", database
	}
	db, err := sql.Open(driver, name)
	Check(t, err)
	return db
}
