// Package pigtest gives tests the real parts of the service: the binary, a
// PostgreSQL server, and a client that checks every reply against the contract.
package pigtest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Missing skips a test that needs something which this machine lacks. With
// PIG_TEST_ALL=1, as in CI, it fails the test instead.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("PIG_TEST_ALL") == "1" {
		t.Fatalf("PIG_TEST_ALL is set, but %s", reason)
	}
	t.Skipf("skipped: %s", reason)
}

// Main is the TestMain of a package that calls [Databases] or [PostgresURL]. It stops the server that they share.
func Main(m *testing.M) {
	code := m.Run()
	if shared.server != nil {
		if err := shared.server.Close(); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
	}
	os.Exit(code)
}

// Databases runs a test once on a new SQLite file and once on a new PostgreSQL database.
func Databases(t *testing.T, test func(t *testing.T, database string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLiteFile(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, PostgresURL(t)) })
}

// SQLiteFile names a database file that does not exist yet.
func SQLiteFile(t testing.TB) string { return filepath.Join(t.TempDir(), "pig.db") }

// Eventually waits until something is true. Its limit only stops a test that has hung.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
