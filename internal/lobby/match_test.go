package lobby

import (
	"testing"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

func TestASeekIsLookedAtAgainOnlyWhenTimeAloneCouldSeatIt(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		rule    string
		waiting int
		botsAt  *time.Time
		want    time.Duration
	}{
		{"too few for a table wait for a new seek", 5, nil, 5 * time.Minute},
		{"or for their bots", 5, new(now.Add(time.Minute)), time.Minute},
		{"one whose bots are due waits for its player to come back", 1, &now, widenEvery},
		{"enough for a table are kept apart by something that may pass", 6, nil, widenEvery},
	} {
		seek := repo.Seek{Terms: domain.Terms{Players: 6}, CreatedAt: now, ExpiresAt: now.Add(5 * time.Minute), BotsAt: c.botsAt}
		if got := nextLook(&seek, now, c.waiting).Sub(now); got != c.want {
			t.Errorf("%s: the next look is in %v, want %v", c.rule, got, c.want)
		}
	}
}
