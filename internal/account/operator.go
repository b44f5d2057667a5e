package account

import (
	"context"
	"slices"
)

// IsOperatorsUser reports whether the operator's backend has signed an account in.
func (a *Accounts) IsOperatorsUser(ctx context.Context, accountID string) (bool, error) {
	identities, err := a.store.Identities(ctx, accountID)
	return slices.ContainsFunc(identities, func(i Identity) bool { return i.Issuer == OperatorIssuer }), err
}
