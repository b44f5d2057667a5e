package database

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// Fact is something that is known about the database itself, such as that it is a restored copy.
type Fact struct {
	Name  string `gorm:"primaryKey"`
	Value []byte
}

// Save writes a fact, in place of any with its name.
func (f Fact) Save(tx *gorm.DB) error {
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&f).Error
}

// health remembers the last test of whether the database takes writes.
type health struct {
	// failed is set by a write that met an outage, until a test succeeds.
	failed atomic.Bool

	mu       sync.Mutex
	testedAt time.Time
	err      error
}

// Writable reports whether the database takes writes, by trying one. Anyone may
// ask, so an answer is reused for a moment.
func (db *DB) Writable(ctx context.Context) error {
	const reuseFor = 250 * time.Millisecond
	h := &db.health
	h.mu.Lock()
	defer h.mu.Unlock()
	stillHolds := h.failed.Load() == (h.err != nil)
	if stillHolds && time.Since(h.testedAt) < reuseFor {
		return h.err
	}
	h.err = db.probe(ctx, h.failed.Swap(false))
	h.testedAt = time.Now()
	return h.err
}

// probe takes its write back unless a real one has failed, so that a replica of the database is sent nothing.
func (db *DB) probe(ctx context.Context, hasFailed bool) error {
	if hasFailed {
		// A full disk can still have room for a few bytes, so recovery takes a write as large as a batch of moves.
		large := Fact{Name: "probe", Value: make([]byte, 256<<10)}
		_, _ = rand.Read(large.Value) // never fails
		return db.Write(ctx, large.Save)
	}
	takenBack := errors.New("the probe is taken back")
	err := db.Write(ctx, func(tx *gorm.DB) error { return cmp.Or(Fact{Name: "probe", Value: []byte{0}}.Save(tx), takenBack) })
	if errors.Is(err, takenBack) {
		return nil
	}
	return err
}
