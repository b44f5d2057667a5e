package repo

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Link is a code that signs in one more device. Only its SHA-256 is stored, and it ends with the token that asked for it.
type Link struct {
	Hash      []byte `gorm:"primaryKey"`
	PlayerID  int64
	TokenID   string
	ExpiresAt time.Time
}

// ErrBadLink refuses a link code, without saying which of the reasons holds.
var ErrBadLink = domain.Refuse(domain.Unauthenticated, "This code is wrong, used or out of date. Get a new one on a device that is signed in.")

// AddLink stores a link code. Only the newest keep of the account's codes stay.
func (s *Store) AddLink(ctx context.Context, accountID string, link Link, keep int, receipt *Receipt) error {
	return s.writePlayer(ctx, accountID, func(tx *gorm.DB, player *playerRow) error {
		if err := s.saveReceipts(tx, receipt); err != nil {
			return err
		}
		if err := checkToken(tx, player, link.TokenID); err != nil {
			return err
		}
		newest := tx.Model(&Link{}).Select("hash").Where("player_id = ?", player.ID).Order("expires_at DESC").Limit(keep - 1)
		if err := tx.Where("player_id = ? AND hash NOT IN (?)", player.ID, newest).Delete(&Link{}).Error; err != nil {
			return err
		}
		link.PlayerID = player.ID
		return tx.Create(&link).Error
	})
}

// AccountOfLink finds the account that a link code is for.
func (s *Store) AccountOfLink(ctx context.Context, hash []byte) (string, error) {
	var ids []string
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Model(&Link{}).Joins("JOIN players ON players.id = player_id").Where("hash = ?", hash).Pluck("public_id", &ids).Error
	})
	if err != nil {
		return "", err
	}
	if len(ids) == 0 {
		return "", ErrBadLink
	}
	return ids[0], nil
}

// UseLink trades a link code for a token, and gives the account's name. Of two who try at once, only one deletes the code.
func (s *Store) UseLink(ctx context.Context, accountID string, hash []byte, token Token, key *Key) (name string, err error) {
	err = s.writePlayer(ctx, accountID, func(tx *gorm.DB, player *playerRow) error {
		if err := s.saveReceipts(tx, key.Receipt(token.ID, 0, 0)); err != nil {
			return err
		}
		deleted := tx.Where("hash = ? AND expires_at > ?", hash, s.now().UTC()).Delete(&Link{})
		if err := mustAffect(deleted, 1, ErrBadLink); err != nil {
			return err
		}
		name = player.Name
		return s.signIn(tx, player, token)
	})
	if errors.Is(err, errAccountGone) {
		err = ErrBadLink
	}
	return name, err
}
