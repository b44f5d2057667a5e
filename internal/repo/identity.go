package repo

import (
	"context"
	"encoding/hex"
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

// ID names the identity in the API.
func (i Identity) ID() string { return hex.EncodeToString(i.hash())[:idLength] }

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
	err = s.db.Read(ctx, func(db *gorm.DB) (err error) {
		identities, err = identitiesOf(db, keyOf(accountID))
		return err
	})
	return identities, err
}

func identitiesOf(db *gorm.DB, player int64) (identities []Identity, err error) {
	err = db.Where("player_id = ?", player).Order("created_at").Find(&identities).Error
	return identities, err
}

// SignIn is a device that signs in with an identity.
type SignIn struct {
	Identity  Identity
	AccountID string
	// CallerTokenID is set if the device was signed in already.
	CallerTokenID string
	Token         Token
	Key           *Key
}

// signInByIdentity stores the token. A device that was signed in already did not come by the identity, and so keeps
// the origin that it had: whoever attaches the wrong identity and then detaches it must not lose their own account.
func (s *Store) signInByIdentity(tx *gorm.DB, player *accountRow, in SignIn) error {
	in.Token.Origin = domain.DeviceOrigin{IdentityID: in.Identity.ID()}
	if in.CallerTokenID != "" {
		caller, err := callerToken(tx, player, in.CallerTokenID)
		if err != nil {
			return err
		}
		in.Token.Origin = caller.Origin
	}
	return s.signIn(tx, player, in.Token)
}

// SignUp stores a new account with its identity and its first token.
func (s *Store) SignUp(ctx context.Context, in SignIn, name string) error {
	in.Token.Origin = domain.DeviceOrigin{IdentityID: in.Identity.ID()}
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
// account's name. It fails with [ErrStale] if the account has just been deleted, or the identity detached.
func (s *Store) SignIn(ctx context.Context, in SignIn) (name string, err error) {
	err = s.writePlayer(ctx, in.AccountID, in.Key.Receipt(in.Token.ID, 0, 0), func(tx *gorm.DB, player *accountRow) error {
		var attached int64
		if err := in.Identity.scope(tx).Where("player_id = ?", player.ID).Count(&attached).Error; err != nil {
			return err
		}
		if attached == 0 {
			return ErrStale
		}
		name = player.Name
		return s.signInByIdentity(tx, player, in)
	})
	if errors.Is(err, errAccountGone) {
		err = ErrStale
	}
	return name, err
}

// AttachIdentity gives an identity to the account of a caller, and stores a token for it.
func (s *Store) AttachIdentity(ctx context.Context, in SignIn) error {
	return s.writePlayer(ctx, in.AccountID, in.Key.Receipt(in.Token.ID, 0, 0), func(tx *gorm.DB, player *accountRow) error {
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
		return s.signInByIdentity(tx, player, in)
	})
}
