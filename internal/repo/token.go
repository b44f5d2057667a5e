package repo

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Token lets one device act for an account. Only its SHA-256 is stored.
type Token struct {
	ID       string
	PlayerID int64
	Hash     []byte
	// ReplacesID is set on a replacement that has not been used yet. It names the token that its first use ends.
	ReplacesID *string
	Label      string
	CreatedAt  time.Time
	// LastUsedDay is as [DayOf] gives it.
	LastUsedDay int64
	Origin      domain.DeviceOrigin `gorm:"embedded"`
}

// ErrBadToken refuses a token that is not, or is no longer, among its account's.
var ErrBadToken = domain.Refuse(domain.Unauthenticated, "This token is not valid. It may have been revoked or replaced, or its account deleted.")

func takeToken(query *gorm.DB) (token Token, err error) {
	err = query.Take(&token).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = ErrBadToken
	}
	return token, err
}

// AddReplacement stores a token that will replace another when it is first used.
// Once the account has keep unused ones, it takes the place of its own device's oldest, and never of another's.
func (s *Store) AddReplacement(ctx context.Context, accountID string, replacement Token, keep int, receipt *Receipt) error {
	return s.writePlayer(ctx, accountID, receipt, func(tx *gorm.DB, player *accountRow) error {
		if err := checkToken(tx, player, *replacement.ReplacesID); err != nil {
			return err
		}
		var unused []Token
		if err := tx.Where("player_id = ? AND replaces_id IS NOT NULL", player.ID).Find(&unused).Error; err != nil {
			return err
		}
		own := slices.DeleteFunc(slices.Clone(unused), func(other Token) bool { return *other.ReplacesID != *replacement.ReplacesID })
		if len(unused) >= keep && len(own) > 0 {
			oldest := slices.MinFunc(own, func(a, b Token) int { return cmp.Compare(keyOf(a.ID), keyOf(b.ID)) })
			if err := tx.Delete(&oldest).Error; err != nil {
				return err
			}
		}
		replacement.PlayerID = player.ID
		return tx.Create(&replacement).Error
	})
}

// UseReplacement puts a replacement in the place of its token, and ends that token's other replacements and its link codes.
func (s *Store) UseReplacement(ctx context.Context, accountID string, hash []byte) error {
	return s.writeAnyPlayer(ctx, accountID, nil, func(tx *gorm.DB, player *accountRow) error {
		token, err := takeToken(tx.Where("player_id = ? AND hash = ?", player.ID, hash))
		if err != nil {
			return err
		}
		if token.ReplacesID == nil {
			return nil // another request with it got here first
		}
		if err := tx.Where("replaces_id = ?", token.ReplacesID).Delete(&Token{}).Error; err != nil {
			return err
		}
		if err := tx.Where("token_id = ?", token.ReplacesID).Delete(&Link{}).Error; err != nil {
			return err
		}
		if err := s.noteTokenEnded(tx, player); err != nil {
			return err
		}
		return tx.Model(&Token{ID: *token.ReplacesID}).Update("hash", hash).Error
	})
}
