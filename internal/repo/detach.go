package repo

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

var errNoIdentity = domain.Refuse(domain.NotFound, "You have no such sign-in. It may have been detached.")

// DetachIdentity takes an identity from the caller's account, with the devices and the recovery code that came by it.
func (s Accounts) DetachIdentity(ctx context.Context, accountID, callerTokenID, id string) error {
	return s.writeAccount(ctx, accountID, Receipt{}, func(tx *gorm.DB, player *accountRow) error {
		if err := checkToken(tx, player, callerTokenID); err != nil {
			return err
		}
		identities, err := identitiesOf(tx, player.ID)
		if err != nil {
			return err
		}
		found := slices.IndexFunc(identities, func(identity domain.Identity) bool { return identity.ID() == id })
		if found < 0 {
			return errNoIdentity
		}
		detachment := domain.Detachment{
			IdentityID: id, AttachedAt: identities[found].CreatedAt,
			IsLastIdentity: len(identities) == 1, CallerID: callerTokenID,
		}
		if err := s.signOutDetached(tx, player, detachment); err != nil {
			return err
		}
		if err := endDetachedRecoveryCode(tx, player, detachment); err != nil {
			return err
		}
		if err := withIdentity(tx, identities[found]).Delete(&identityRow{}).Error; err != nil {
			return err
		}
		return saveSearchTerms(tx, player.PublicID, player.Name)
	})
}

func (s *core) signOutDetached(tx *gorm.DB, player *accountRow, detachment domain.Detachment) error {
	devices, err := devicesOf(tx, player.ID)
	if err != nil {
		return err
	}
	for _, device := range detachment.DevicesToSignOut(devices) {
		if err := s.deleteDevice(tx, player, device.ID); err != nil {
			return err
		}
	}
	// The caller's device may have been spared. It must not go if the same identity is attached and detached again.
	spared := tx.Model(&Token{}).Where("player_id = ? AND identity_id = ?", player.ID, detachment.IdentityID)
	return spared.Update("identity_id", "").Error
}

func endDetachedRecoveryCode(tx *gorm.DB, player *accountRow, detachment domain.Detachment) error {
	var codes []recoveryCode
	if err := tx.Where("player_id = ?", player.ID).Find(&codes).Error; err != nil {
		return err
	}
	if !slices.ContainsFunc(codes, func(code recoveryCode) bool { return detachment.Ends(code.Origin) }) {
		return nil
	}
	return tx.Where("player_id = ?", player.ID).Delete(&recoveryCode{}).Error
}
