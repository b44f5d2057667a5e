package repo

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

// Identity is who an account is to a provider, or to the operator's backend.
type Identity struct {
	Issuer    string `gorm:"primaryKey"`
	Subject   string `gorm:"primaryKey"`
	PlayerID  int64
	CreatedAt time.Time
}

func (i Identity) scope(db *gorm.DB) *gorm.DB {
	return db.Model(&Identity{}).Where("issuer = ? AND subject = ?", i.Issuer, i.Subject)
}

// create fails with [ErrStale] if another request has just given the identity an account.
func (i Identity) create(tx *gorm.DB, accountID, name string) error {
	i.PlayerID = keyOf(accountID)
	if err := mustAffect(tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&i), 1, ErrStale); err != nil {
		return err
	}
	// The insert has waited for any deletion of the identity's last account, so this sees what that left.
	if err := i.checkNotBanned(tx); err != nil {
		return err
	}
	return saveSearchTerms(tx, accountID, name)
}

// AccountOfIdentity finds the account that has an identity. It gives "" if none has.
func (s *Store) AccountOfIdentity(ctx context.Context, identity Identity) (string, error) {
	var ids []string
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		return identity.scope(db).Joins("JOIN players ON players.id = player_id").Pluck("public_id", &ids).Error
	})
	if len(ids) == 0 {
		return "", err
	}
	return ids[0], err
}

// Identities lists an account's identities, oldest first.
func (s *Store) Identities(ctx context.Context, accountID string) (identities []Identity, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Where("player_id = ?", keyOf(accountID)).Order("created_at").Find(&identities).Error
	})
	return identities, err
}

// SignIn is a device that signs in with an identity.
type SignIn struct {
	Identity  Identity
	AccountID string
	Token     Token
	Key       *Key
}

// SignUp stores a new account with its identity and its first token.
func (s *Store) SignUp(ctx context.Context, in SignIn, name string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, in.Key.Receipt(in.Token.ID, 0, 0)); err != nil {
			return err
		}
		if err := createPlayer(tx, in.AccountID, name, in.Token); err != nil {
			return err
		}
		return in.Identity.create(tx, in.AccountID, name)
	})
}

// SignIn stores a token for the account that has the identity, and gives the
// account's name. It fails with [ErrStale] if the account has just been deleted.
func (s *Store) SignIn(ctx context.Context, in SignIn) (name string, err error) {
	err = s.writePlayer(ctx, in.AccountID, func(tx *gorm.DB, player *playerRow) error {
		if err := s.saveReceipts(tx, in.Key.Receipt(in.Token.ID, 0, 0)); err != nil {
			return err
		}
		name = player.Name
		return s.signIn(tx, player, in.Token)
	})
	if errors.Is(err, errAccountGone) {
		err = ErrStale
	}
	return name, err
}

// AttachIdentity gives an identity to the account of a caller, and stores a token for it.
func (s *Store) AttachIdentity(ctx context.Context, in SignIn, callerTokenID string) error {
	return s.writePlayer(ctx, in.AccountID, func(tx *gorm.DB, player *playerRow) error {
		if err := s.saveReceipts(tx, in.Key.Receipt(in.Token.ID, 0, 0)); err != nil {
			return err
		}
		if err := checkToken(tx, player, callerTokenID); err != nil {
			return err
		}
		var identities int64
		if err := tx.Model(&Identity{}).Where("player_id = ?", player.ID).Count(&identities).Error; err != nil {
			return err
		}
		if err := domain.CheckIdentityQuota(int(identities)); err != nil {
			return err
		}
		if err := in.Identity.create(tx, player.PublicID, player.Name); err != nil {
			return err
		}
		return s.signIn(tx, player, in.Token)
	})
}
