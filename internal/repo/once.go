package repo

import (
	"context"
	"errors"

	"example.com/pig/internal/domain"
)

// Once is the one way in which a request is done once, however often it is sent.
//
// Do does the request, and saves the key's receipt in the same transaction. If
// another writer got there first, it is called again. A repeat always ends in a
// refusal, by the rules or by the store, which will not take its key twice. Only
// then is the receipt looked for, which spares every other request a read. If
// it is there, repeat gives the reply from it. The key may be nil.
func Once[Reply any](ctx context.Context, s *Store, key *Key,
	do func() (Reply, error), repeat func(first Outcome) (Reply, error),
) (Reply, error) {
	reply, err := RetryOnConflict(do)
	code := domain.CodeOf(err)
	isFailure := code == domain.Internal || code == domain.Unavailable && !errors.Is(err, ErrDiskNearlyFull)
	if key == nil || err == nil || isFailure {
		return reply, err
	}
	first, found, lookupErr := s.findOutcome(ctx, key)
	if lookupErr != nil {
		return reply, lookupErr
	}
	if !found {
		return reply, err
	}
	key.Repeated = true
	return repeat(first)
}

// RetryOnConflict calls do again for as long as another writer gets there first, within reason.
func RetryOnConflict[Reply any](do func() (Reply, error)) (reply Reply, err error) {
	const attempts = 64
	for range attempts {
		reply, err = do()
		if !errors.Is(err, ErrStale) {
			break
		}
	}
	return reply, err
}
