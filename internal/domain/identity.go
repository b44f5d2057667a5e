package domain

import (
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// OperatorIssuer is the issuer of the identities that the operator's backend vouches for. A provider's is a URL, so none can be it.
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
