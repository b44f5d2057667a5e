package repo

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

// Link is a code that signs in one more device. Only its SHA-256 is stored, and it ends with the token that asked for it.
type Link struct {
	Hash     []byte `gorm:"primaryKey"`
	PlayerID int64
	// TokenID is nil if the operator asked for the code.
	TokenID   *string
	ExpiresAt time.Time
}

// AddLink stores a link code. Only the newest keep of the account's codes stay.
func (s Accounts) AddLink(ctx context.Context, accountID string, link Link, keep int, key *domain.IdempotencyKey) error {
	return s.writeAccount(ctx, accountID, Receipt{Key: key, SubjectID: accountID}, func(tx *gorm.DB, player *accountRow) error {
		if link.TokenID != nil {
			if err := checkToken(tx, player, *link.TokenID); err != nil {
				return err
			}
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
func (s Accounts) AccountOfLink(ctx context.Context, hash []byte) (string, error) {
	return s.accountOfCode(ctx, &Link{}, hash)
}

// UseLink trades a link code for a token, and gives the account's name. Of two who try at once, only one finds the code.
func (s Accounts) UseLink(ctx context.Context, in CodeSignIn) (name string, err error) {
	return s.signInByCode(ctx, in, func(tx *gorm.DB) (domain.DeviceOrigin, error) {
		var link Link
		valid := tx.Where("hash = ? AND expires_at > ?", in.Hash, s.now().UTC())
		deleted := valid.Clauses(clause.Returning{}).Delete(&link)
		if err := mustAffect(deleted, 1, ErrBadCode); err != nil {
			return domain.DeviceOrigin{}, err
		}
		if link.TokenID == nil {
			return domain.DeviceOrigin{}, nil
		}
		asker, err := takeToken(tx.Where("id = ?", link.TokenID))
		return asker.Origin, err
	})
}
