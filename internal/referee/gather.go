package referee

import (
	"context"

	"golang.org/x/time/rate"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// holdToPresence starts a live rated game whose accounts are all there, and refuses a start
// without one of them. The transaction looks again, but then seldom fails.
func (r *Referee) holdToPresence(ctx context.Context, step repo.Step) (repo.Step, error) {
	before, after := step.States()
	if before.Status != domain.Waiting {
		return step, nil
	}
	now := r.config.Now()
	gathering, starting := after.GatheringAt(now), domain.MustBePresent(before, after)
	away, err := r.config.Presence.Away(ctx, append(gathering, starting...))
	switch {
	case err != nil:
		return step, err
	case len(starting) > 0 && len(away) > 0:
		return step, domain.ErrPlayerAway
	case len(gathering) == 0 || len(away) > 0:
		return step, nil
	}
	if len(step.Events) > 0 {
		now = after.UpdatedAt // a move's events share a time
	}
	events, err := domain.Decide(*after, domain.StartGathered{}, now, after.Dice(step.After.Seeds))
	step.After, step.Events = step.After.Then(events), append(step.Events, events...)
	return step, err
}

// gatherJob looks at each game that waits for its accounts, less often the longer it waits, down to every two seconds.
func (r *Referee) gatherJob() jobs.Job {
	const looksASecond = 500
	pace := rate.NewLimiter(looksASecond, 1)
	return r.dutyJob("start a game whose players are present", domain.GatherDuty, func(ctx context.Context, gameKey int64) error {
		if err := pace.Wait(ctx); err != nil {
			return err
		}
		result, err := r.playByKey(ctx, gameKey, domain.AbandonIfNoShow{})
		if err == nil && result.Game.IsGathering() {
			return jobs.ErrNotYet
		}
		return err
	})
}
