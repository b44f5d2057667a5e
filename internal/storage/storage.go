// Package storage carries a request's allowance of disk down to the store, which knows what a new game takes.
package storage

import "context"

// Allowance is the room that a caller has for new games.
type Allowance interface {
	// Charge takes so many bytes, or refuses. Refund gives them back.
	Charge(ctx context.Context, bytes int) (refund func(), err error)
}

type allowanceKey struct{}

// WithAllowance has all that is stored under ctx charged to an allowance.
func WithAllowance(ctx context.Context, allowance Allowance) context.Context {
	return context.WithValue(ctx, allowanceKey{}, allowance)
}

// Spend calls store if the allowance of ctx has so many bytes. A store that fails, as the repeat of a request does,
// costs nothing. Work with no allowance is not limited.
func Spend(ctx context.Context, bytes int, store func() error) error {
	allowance, found := ctx.Value(allowanceKey{}).(Allowance)
	if !found {
		return store()
	}
	refund, err := allowance.Charge(ctx, bytes)
	if err != nil {
		return err
	}
	if err := store(); err != nil {
		refund()
		return err
	}
	return nil
}
