package account

import (
	"context"
	"sync"
)

// maxUses is how many of today's tokens are remembered. Forgetting one costs an update that finds nothing to write.
const maxUses = 100_000

// uses notes which tokens are used each day, to be saved in the background. So no request waits for that, or fails of it.
type uses struct {
	mu   sync.Mutex
	day  int64
	seen map[string]bool
	// unsaved gives the day of each use that has still to be saved.
	unsaved map[string]int64
}

func newUses() *uses { return &uses{seen: map[string]bool{}, unsaved: map[string]int64{}} }

func (u *uses) note(tokenID string, day int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if day != u.day || len(u.seen) >= maxUses {
		u.day = day
		clear(u.seen)
	}
	if !u.seen[tokenID] && len(u.unsaved) < maxUses {
		u.seen[tokenID] = true
		u.unsaved[tokenID] = day
	}
}

func (u *uses) has(tokenID string, day int64) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return day == u.day && u.seen[tokenID]
}

func (u *uses) unsavedByDay() map[int64][]string {
	u.mu.Lock()
	defer u.mu.Unlock()
	byDay := map[int64][]string{}
	for tokenID, day := range u.unsaved {
		byDay[day] = append(byDay[day], tokenID)
	}
	return byDay
}

func (u *uses) markSaved(tokenIDs []string, day int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, tokenID := range tokenIDs {
		if u.unsaved[tokenID] == day {
			delete(u.unsaved, tokenID)
		}
	}
}

func (a *Accounts) saveUses(ctx context.Context) error {
	for day, tokenIDs := range a.uses.unsavedByDay() {
		if err := a.store.Accounts.SaveLastUse(ctx, tokenIDs, day); err != nil {
			return err
		}
		a.uses.markSaved(tokenIDs, day)
	}
	return nil
}
