package repo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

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
	// Repeated is set by the store when it finds the receipt of an earlier copy.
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

// ErrKeyTaken means that a receipt with this key is stored already.
var ErrKeyTaken = domain.Refuse(domain.IdempotencyKeyReused,
	"This Idempotency-Key was used for another request. Use a new key for each thing that you mean to do.")

// storeReceipts is also the check for a repeat, so that a request which is none costs no read.
func (s *Store) storeReceipts(tx *gorm.DB, receipts ...*Receipt) error {
	now := s.now()
	rows := make([]receiptRow, 0, len(receipts))
	for _, r := range receipts {
		if r != nil {
			rows = append(rows, receiptRow{
				Token: []byte(r.Key.Text), Player: keyOf(r.Key.AccountID), Fingerprint: r.Key.Fingerprint,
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

// receipt finds the receipt of an earlier copy of a request, or nil. It fails with [ErrKeyTaken] if another request used the key.
func (s *Store) receipt(ctx context.Context, key *Key) (*receiptRow, error) {
	if key == nil {
		return nil, nil
	}
	var row receiptRow
	err := s.read(ctx, func(db *gorm.DB) error {
		return db.Where("token = ? AND player = ? AND stored_at > ?",
			[]byte(key.Text), keyOf(key.AccountID), millis(s.now().Add(-KeyLifetime))).Take(&row).Error
	})
	switch {
	case errors.Is(err, gorm.ErrRecordNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case row.Fingerprint != key.Fingerprint:
		return nil, ErrKeyTaken
	}
	key.Repeated = true
	return &row, nil
}

// Replay gives the game as an earlier copy of a request left it, and the
// events that it made. The game is nil if there was no such copy.
func (s *Store) Replay(ctx context.Context, key *Key) (*Game, []domain.Event, error) {
	row, err := s.receipt(ctx, key)
	if row == nil {
		return nil, nil, err
	}
	game, err := s.gameByKey(row.Subject)
	if err != nil {
		return nil, nil, err
	}
	if game.Version == row.ToVersion {
		events, err := s.Events(ctx, game, row.FromVersion, row.ToVersion)
		return game, events, err
	}
	log, err := s.Events(ctx, game, 0, row.ToVersion)
	if err != nil {
		return nil, nil, err
	}
	return &Game{Game: domain.Apply(domain.Game{}, log...), Seed: game.Seed, JoinCode: game.JoinCode}, log[row.FromVersion:], nil
}
