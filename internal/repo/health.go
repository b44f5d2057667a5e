package repo

import (
	"context"
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type markRow struct {
	Name  string `gorm:"primaryKey"`
	Value []byte
}

func (markRow) TableName() string { return "marks" }

func setMark(tx *gorm.DB, name string, value []byte) error {
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&markRow{Name: name, Value: value}).Error
}

type health struct {
	// failed is set by a write that met an outage, until a probe succeeds.
	failed atomic.Bool

	mu       sync.Mutex
	probedAt time.Time
	err      error
}

// Writable reports whether the database takes writes, by making one. Anyone may
// ask, so an answer is reused for a moment.
func (s *Store) Writable(ctx context.Context) error {
	const reuseFor = 250 * time.Millisecond
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.probedAt) < reuseFor && h.failed.Load() == (h.err != nil) {
		return h.err
	}
	// A full disk can still have room for a few bytes, so recovery takes a write as large as a batch of moves.
	probe := make([]byte, 8)
	if h.failed.Swap(false) {
		probe = make([]byte, 256<<10)
	}
	_, _ = rand.Read(probe) // never fails
	h.err = s.write(ctx, func(tx *gorm.DB) error { return setMark(tx, "probe", probe) })
	h.probedAt = time.Now()
	return h.err
}
