package repo

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// ErrBadCode refuses a link code or a recovery code, without saying which of the reasons holds.
var ErrBadCode = domain.Refuse(domain.Unauthenticated,
	"This code is wrong, used or out of date. Get a new one on a device that is signed in.")

// CodeSignIn is a device that signs in with a link code or a recovery code.
type CodeSignIn struct {
	AccountID string
	Hash      []byte
	Token     Token
	Key       *domain.IdempotencyKey
}

// accountOfCode looks for a hash in the table of a model.
func (s *core) accountOfCode(ctx context.Context, model any, hash []byte) (string, error) {
	var ids []string
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		withPlayers := db.Model(model).Joins("JOIN players ON players.id = player_id")
		return withPlayers.Where("hash = ?", hash).Pluck("public_id", &ids).Error
	})
	if err != nil {
		return "", err
	}
	if len(ids) == 0 {
		return "", ErrBadCode
	}
	return ids[0], nil
}

// signInByCode stores the token if redeem, which runs with the account locked, accepts the code and gives its origin.
func (s *core) signInByCode(ctx context.Context, in CodeSignIn,
	redeem func(tx *gorm.DB) (domain.DeviceOrigin, error),
) (name string, err error) {
	err = s.writeAccount(ctx, in.AccountID, Receipt{Key: in.Key, SubjectID: in.Token.ID}, func(tx *gorm.DB, player *accountRow) (err error) {
		in.Token.Origin, err = redeem(tx)
		if err != nil {
			return err
		}
		name = player.Name
		return s.signIn(tx, player, in.Token)
	})
	if errors.Is(err, errAccountGone) {
		err = ErrBadCode
	}
	return name, err
}
