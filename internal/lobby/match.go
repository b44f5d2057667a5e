package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// seekersAtOnce is how many of a pool's seeks are matched at a time.
const seekersAtOnce = 256

func (l *Lobby) matchJob() jobs.Job {
	return jobs.Job{
		What: "match seeks", Every: 200 * time.Millisecond, Workers: 8, WorkersPerKey: 1,
		Find: l.store.DuePools,
		Do:   func(ctx context.Context, task jobs.Task) error { return l.matchPool(ctx, task.Key) },
	}
}

// matchPool starts a game for each table that a pool's seeks make, and says when to look at the rest again.
// If it gives [jobs.ErrNotYet], the seeks that were due still are.
func (l *Lobby) matchPool(ctx context.Context, pool int64) error {
	if _, busy := l.matching.LoadOrStore(pool, true); busy {
		return jobs.ErrNotYet
	}
	defer l.matching.Delete(pool)

	now := l.now()
	seekers, err := l.store.Seekers(ctx, pool, seekersAtOnce)
	if err != nil {
		return err
	}
	if err := l.noteAway(ctx, seekers); err != nil {
		return err
	}
	tables, unmatched := seatTables(seekers, now)
	if err := l.startGames(ctx, tables); err != nil {
		return err
	}

	var looked []repo.Seek
	for _, seeker := range unmatched {
		if seeker.LookAt.After(now) {
			continue
		}
		seek := seeker.Seek
		seek.Status = seek.At(now).Status
		seek.LookAt = nextLook(&seek, now, len(unmatched))
		looked = append(looked, seek)
	}
	if err := l.store.SaveUnmatched(ctx, looked); err != nil {
		return err
	}
	for _, seeker := range unmatched {
		if !now.Before(seeker.ExpiresAt) {
			l.config.Metrics.Expired.Inc()
			l.config.Live.WakeAccount(seeker.AccountID)
		}
	}
	return nil
}

// noteAway marks the live seeks whose accounts are not present.
func (l *Lobby) noteAway(ctx context.Context, seekers []*repo.Seeker) error {
	var accounts []string
	for _, seeker := range seekers {
		if !seeker.IsSlow {
			accounts = append(accounts, seeker.AccountID)
		}
	}
	away, err := l.config.Presence.Away(ctx, accounts)
	for _, seeker := range seekers {
		seeker.IsAway = slices.Contains(away, seeker.AccountID)
	}
	return err
}

// startGames starts the games side by side, so that they share transactions.
func (l *Lobby) startGames(ctx context.Context, tables [][]*repo.Seeker) error {
	var starting errgroup.Group
	for _, table := range tables {
		starting.Go(func() error {
			return jobs.Recover(func() error { return l.startGame(ctx, table) })
		})
	}
	err := starting.Wait()
	// A seek was cancelled or matched elsewhere, or one of its players blocked another, left or was banned. The next look sees that.
	changedMeanwhile := []domain.Code{domain.Forbidden, domain.Unauthenticated, domain.Banned}
	if errors.Is(err, repo.ErrStale) || slices.Contains(changedMeanwhile, domain.CodeOf(err)) {
		return jobs.ErrNotYet
	}
	return err
}

func (l *Lobby) startGame(ctx context.Context, table []*repo.Seeker) error {
	var (
		accounts []string
		seeks    []int64
	)
	for _, seeker := range table {
		accounts, seeks = append(accounts, seeker.AccountID), append(seeks, seeker.ID)
	}
	if err := l.config.Referee.StartMatch(ctx, table[0].Terms.Table(accounts), seeks); err != nil {
		return err
	}
	for _, seeker := range table {
		l.config.Metrics.Wait.Observe(l.now().Sub(seeker.CreatedAt).Seconds())
	}
	return nil
}

// nextLook gives the next time at which a seek may find a table although no new seek has come. A new seek has a look of its own.
func nextLook(seek *repo.Seek, now time.Time, waitingInPool int) time.Time {
	next := seek.ExpiresAt
	sooner := func(at time.Time) {
		if at.After(now) && at.Before(next) {
			next = at
		}
	}
	if seek.BotsAt != nil {
		sooner(*seek.BotsAt)
	}
	// Then only ratings, blocks or absence keep it from a table: a window widens, a block is lifted, a player comes back.
	if waitingInPool >= seek.Terms.Players || seek.BotsAt != nil && !now.Before(*seek.BotsAt) {
		const looksInItsAge = 150 // so a live seek has one every two seconds, and a week-old one every hour
		sooner(now.Add(max(widenEvery, now.Sub(seek.CreatedAt)/looksInItsAge)))
	}
	return next
}
