// Package repotest opens a real store for the tests of the packages above repo.
package repotest

import (
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
	"example.com/pig/metrics"
)

// Clock stands still until it is moved.
type Clock struct{ passed atomic.Int64 }

// Now gives the clock's time.
func (c *Clock) Now() time.Time {
	return time.Date(2026, 3, 14, 15, 0, 0, 0, time.UTC).Add(time.Duration(c.passed.Load()))
}

// Pass moves the clock on.
func (c *Clock) Pass(d time.Duration) { c.passed.Add(int64(d)) }

// Open opens a store that is closed when the test ends.
func Open(t *testing.T, database string, clock *Clock) *repo.Store {
	t.Helper()
	store, err := repo.Open(t.Context(), repo.Options{Database: database, Now: clock.Now, Metrics: metrics.New("test").Store})
	pigtest.Check(t, err)
	t.Cleanup(func() { pigtest.Check(t, store.Close()) })
	return store
}

// NewPlayer stores an account, and gives its id.
func NewPlayer(t *testing.T, store *repo.Store, name string) string {
	t.Helper()
	id := store.NewID()
	pigtest.Check(t, store.Accounts.Create(t.Context(), id, name, repo.Token{ID: store.NewID(), Hash: []byte(id)}))
	return id
}
