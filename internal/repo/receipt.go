package repo

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

// KeyLifetime is how long an idempotency key is honoured.
const KeyLifetime = 24 * time.Hour

// Key is an idempotency key, with a fingerprint of the request that brought it.
type Key struct {
	// AccountID is empty for the operator.
	AccountID   string
	Text        string
	Fingerprint int64
	// Quoted is set if the key came in quotes. It is the key and the fingerprint as
	// schema 1 would have stored them, which took the quotes for part of the text.
	Quoted *Key
	// Repeated is set by [Once] when it finds the receipt of an earlier copy.
	Repeated bool
}

// Receipt says what a request with a key did: to which game or webhook, and
// which versions it added. That is enough to give its reply again.
type Receipt struct {
	Key         *Key
	SubjectID   string
	After, UpTo int
}

// Receipt makes a receipt. It gives nil for a request without a key.
func (k *Key) Receipt(subjectID string, after, upTo int) *Receipt {
	if k == nil {
		return nil
	}
	return &Receipt{Key: k, SubjectID: subjectID, After: after, UpTo: upTo}
}

// Outcome is what the receipt of an earlier copy of a request says.
type Outcome struct {
	// SubjectKey is the key of the row that the request was about.
	SubjectKey  int64
	After, UpTo int
}

type receiptRow struct {
	Token       []byte
	Player      int64
	Fingerprint int64
	Subject     int64
	FromVersion int
	ToVersion   int
	StoredAt    int64
}

func (receiptRow) TableName() string { return "receipts" }

// packKey gives a key as it is stored. Most are UUIDs, which shrink from 36 bytes to 17: one that says
// whether the letters were capitals, and the UUID's 16. No header can begin with that first byte.
func packKey(key string) []byte {
	const lowerCase, upperCase = 0, 1
	id, err := uuid.Parse(key)
	switch {
	case err != nil:
		return []byte(key)
	case key == id.String():
		return append([]byte{lowerCase}, id[:]...)
	case key == strings.ToUpper(id.String()):
		return append([]byte{upperCase}, id[:]...)
	default:
		return []byte(key)
	}
}

// ErrKeyTaken means that a receipt with this key is stored already.
var ErrKeyTaken = domain.Refuse(domain.IdempotencyKeyReused,
	"This Idempotency-Key was used for another request. Use a new key for each thing that you mean to do.")

// saveReceipts fails with [ErrKeyTaken] if a key is in use. That is the check for a
// repeat, so a request which is none costs no read. It skips nil receipts.
func (s *Store) saveReceipts(tx *gorm.DB, receipts ...*Receipt) error {
	now := s.now()
	rows := make([]receiptRow, 0, len(receipts))
	for _, r := range receipts {
		if r != nil {
			rows = append(rows, receiptRow{
				Token: packKey(r.Key.Text), Player: keyOf(r.Key.AccountID), Fingerprint: r.Key.Fingerprint,
				Subject: keyOf(r.SubjectID), FromVersion: r.After, ToVersion: r.UpTo, StoredAt: millis(now),
			})
		}
	}
	if len(rows) == 0 {
		return nil
	}
	slices.SortFunc(rows, func(a, b receiptRow) int {
		return cmp.Or(bytes.Compare(a.Token, b.Token), cmp.Compare(a.Player, b.Player))
	})
	return mustAffect(tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "token"}, {Name: "player"}},
		DoUpdates: clause.AssignmentColumns([]string{"fingerprint", "subject", "from_version", "to_version", "stored_at"}),
		Where:     clause.Where{Exprs: []clause.Expression{gorm.Expr("receipts.stored_at <= ?", millis(now.Add(-KeyLifetime)))}},
	}).Create(&rows), len(rows), ErrKeyTaken)
}

// findOutcome looks for the receipt of an earlier copy of a request. It fails with [ErrKeyTaken] if another request used the key.
func (s *Store) findOutcome(ctx context.Context, key *Key) (outcome Outcome, found bool, err error) {
	spellings := []*Key{key}
	if key.Quoted != nil {
		spellings = append(spellings, key.Quoted)
	}
	texts := each(spellings, func(k *Key) any { return packKey(k.Text) })
	var rows []receiptRow
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Where(clause.IN{Column: "token", Values: texts}).
			Where("player = ? AND stored_at > ?", keyOf(key.AccountID), millis(s.now().Add(-KeyLifetime))).
			Find(&rows).Error
	})
	if err != nil || len(rows) == 0 {
		return Outcome{}, false, err
	}
	for _, spelling := range slices.Backward(spellings) {
		for _, row := range rows {
			if row.Fingerprint == spelling.Fingerprint {
				return Outcome{SubjectKey: row.Subject, After: row.FromVersion, UpTo: row.ToVersion}, true, nil
			}
		}
	}
	return Outcome{}, false, ErrKeyTaken
}

// receiptSweepEvery is how often the expired receipts are removed. It is seldom, since it reads them all.
const receiptSweepEvery = 6 * time.Hour

// sweepReceipts walks the receipts a chunk at a time, if that is due, and deletes those that have expired.
func (s *Store) sweepReceipts(ctx context.Context) error {
	now := s.now()
	if now.Sub(timeOf(s.receiptsSweptAt.Load())) < receiptSweepEvery {
		return nil
	}
	reached := receiptRow{Token: []byte{}}
	err := s.inChunks(ctx, func(tx *gorm.DB) (more bool, err error) {
		// The space before a question mark keeps GORM from taking the bytes for a list.
		rest := tx.Where("(token, player) > ( ?, ?)", reached.Token, reached.Player).Session(&gorm.Session{})
		last := rest.Order("token, player").Offset(sweepChunk - 1).Limit(1).Find(&reached)
		if last.Error != nil {
			return false, last.Error
		}
		more = last.RowsAffected > 0
		if more {
			rest = rest.Where("(token, player) <= ( ?, ?)", reached.Token, reached.Player)
		}
		return more, rest.Where("stored_at < ?", millis(now.Add(-KeyLifetime))).Delete(&receiptRow{}).Error
	})
	if err == nil {
		s.receiptsSweptAt.Store(millis(now))
	}
	return err
}
