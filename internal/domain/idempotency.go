package domain

// IdempotencyKey makes a request safe to repeat.
type IdempotencyKey struct {
	// AccountID is empty for the operator.
	AccountID string
	Text      string
	// Fingerprint is a hash of the request that brought the key.
	Fingerprint int64
	// Repeated is set once the receipt of an earlier copy of the request has been found.
	Repeated bool
}
