package repo

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// recoveryCode signs a device in, again and again. Only its SHA-256 is stored.
type recoveryCode struct {
	Hash []byte `gorm:"primaryKey"`
	// ID is shared by the codes that were given to repeats of one request.
	ID        int64 `gorm:"autoIncrement:false"`
	PlayerID  int64
	Origin    domain.DeviceOrigin `gorm:"embedded"`
	CreatedAt time.Time
}

// NewRecoveryCode is a code that a device asks to have stored.
type NewRecoveryCode struct {
	AccountID, CallerTokenID string
	Hash                     []byte
}

func (c NewRecoveryCode) create(tx *gorm.DB, player *accountRow, id int64) error {
	caller, err := callerToken(tx, player, c.CallerTokenID)
	if err != nil {
		return err
	}
	return tx.Create(&recoveryCode{Hash: c.Hash, ID: id, PlayerID: player.ID, Origin: caller.Origin}).Error
}

// ReplaceRecoveryCode stores an account's recovery code, and ends the one that it had.
func (s Accounts) ReplaceRecoveryCode(ctx context.Context, code NewRecoveryCode, key *domain.IdempotencyKey) error {
	id := s.NewID()
	return s.writeAccount(ctx, code.AccountID, Receipt{Key: key, SubjectID: id}, func(tx *gorm.DB, player *accountRow) error {
		if err := tx.Where("player_id = ?", player.ID).Delete(&recoveryCode{}).Error; err != nil {
			return err
		}
		return code.create(tx, player, keyOf(id))
	})
}

// RepeatRecoveryCode stores a code beside the one that the first copy of a request made.
func (s Accounts) RepeatRecoveryCode(ctx context.Context, code NewRecoveryCode, first Outcome) error {
	return s.writeAccount(ctx, code.AccountID, Receipt{}, func(tx *gorm.DB, player *accountRow) error {
		var given int64
		ofFirst := tx.Model(&recoveryCode{}).Where("player_id = ? AND id = ?", player.ID, first.SubjectKey)
		if err := ofFirst.Count(&given).Error; err != nil {
			return err
		}
		if err := domain.CheckRecoveryCodeRepeat(int(given)); err != nil {
			return err
		}
		return code.create(tx, player, first.SubjectKey)
	})
}

// RecoveryCodeCreatedAt gives when an account's recovery code was made, or the zero time if it has none.
func (s Accounts) RecoveryCodeCreatedAt(ctx context.Context, accountID string) (time.Time, error) {
	var code recoveryCode
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Where("player_id = ?", keyOf(accountID)).Order("created_at").Limit(1).Find(&code).Error
	})
	return code.CreatedAt.UTC(), err
}

// AccountOfRecoveryCode finds the account that a recovery code is for.
func (s Accounts) AccountOfRecoveryCode(ctx context.Context, hash []byte) (string, error) {
	return s.accountOfCode(ctx, &recoveryCode{}, hash)
}

// UseRecoveryCode stores a token for the holder of a recovery code, and gives the account's name.
func (s Accounts) UseRecoveryCode(ctx context.Context, in CodeSignIn) (name string, err error) {
	return s.signInByCode(ctx, in, func(tx *gorm.DB) (domain.DeviceOrigin, error) {
		var code recoveryCode
		err := tx.Where("hash = ?", in.Hash).Take(&code).Error
		if errors.Is(err, gorm.ErrRecordNotFound) {
			err = ErrBadCode
		}
		return code.Origin, err
	})
}
