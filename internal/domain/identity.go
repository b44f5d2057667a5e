package domain

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"
)

// OperatorIssuer is the issuer of the identities that the operator's backend vouches for.
// A provider's is a URL, so none can be it.
const OperatorIssuer = "operator"

// Identity is who an account is to a provider, or to the operator's backend.
type Identity struct {
	Issuer, Subject string
	CreatedAt       time.Time
}

// Hash stands for the identity where its subject must not be kept.
func (i Identity) Hash() []byte {
	sum := sha256.Sum256([]byte(i.Issuer + "\x00" + i.Subject))
	return sum[:]
}

// ID names the identity in the API.
func (i Identity) ID() string { return hex.EncodeToString(i.Hash()[:16]) }

// DeviceOrigin says which identity a device came by. A device hands its origin on to all that it lets in: devices
// that it adds or links, and the recovery code that it asks for. The zero value came by no identity.
type DeviceOrigin struct {
	IdentityID string
	// UntracedAt is set for a device from before origins were recorded. It is when that device signed in.
	UntracedAt *time.Time
}

// Detachment is an identity that is being taken from an account.
type Detachment struct {
	IdentityID     string
	AttachedAt     time.Time
	IsLastIdentity bool
	// CallerID is the device that asks.
	CallerID string
}

// Ends reports whether something of this origin came by the identity, or may have.
func (d Detachment) Ends(origin DeviceOrigin) bool {
	if origin.UntracedAt != nil {
		return !origin.UntracedAt.Before(d.AttachedAt)
	}
	return origin.IdentityID == d.IdentityID
}

// DevicesToSignOut picks the devices that came by the identity. The caller's
// is spared if its origin is in doubt, or if the account would have no other way in.
func (d Detachment) DevicesToSignOut(devices []Device) []Device {
	ending := slices.DeleteFunc(slices.Clone(devices), func(device Device) bool { return !d.Ends(device.Origin) })
	locksOut := d.IsLastIdentity && len(ending) == len(devices)
	return slices.DeleteFunc(ending, func(device Device) bool {
		return device.ID == d.CallerID && (locksOut || device.Origin.UntracedAt != nil)
	})
}
