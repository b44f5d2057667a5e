package referee

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/view"
)

const (
	// dutyPoll is how often the database is asked for games that have come due.
	dutyPoll = 200 * time.Millisecond
	// botRun is the most moves that bots make in one game before others get their chance.
	botRun = 32

	// Bots' moves a second. People's games come first, and bots alone get a trickle that cannot tie up the server.
	botPace       = 4000
	botsAlonePace = 500
)

// dutyJob does one duty for every game that is owed it. Nothing is claimed: if
// two instances take the same game, the check on its version lets one of them through.
func (r *Referee) dutyJob(what string, duty domain.Duty, do func(ctx context.Context, gameKey int64) error) jobs.Job {
	return jobs.Job{
		What: what, Every: dutyPoll, Workers: 256, WorkersPerKey: 16,
		Find: func(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
			return r.store.Games.Due(ctx, duty, search)
		},
		Do: func(ctx context.Context, task jobs.Task) error { return do(ctx, task.Key) },
	}
}

func (r *Referee) clockJob() jobs.Job {
	return r.dutyJob("end a turn whose time is up", domain.ClockDuty, func(ctx context.Context, gameKey int64) error {
		// If a move got in first this does nothing, since the domain looks at the deadline again.
		_, err := r.playByKey(ctx, gameKey, domain.TimeOut{})
		return err
	})
}

func (r *Referee) botJob() jobs.Job {
	pace := rate.NewLimiter(botPace, botRun)
	return r.dutyJob("move for a bot", domain.BotDuty, func(ctx context.Context, gameKey int64) error {
		return r.playBots(ctx, gameKey, domain.BotDuty, pace)
	})
}

func (r *Referee) botsAloneJob() jobs.Job {
	pace := rate.NewLimiter(botsAlonePace, botRun)
	return r.dutyJob("move for a bot", domain.BotsAloneDuty, func(ctx context.Context, gameKey int64) error {
		return r.playBots(ctx, gameKey, domain.BotsAloneDuty, pace)
	})
}

// playBots moves for a game's bots for as long as it is owed this duty, up to botRun times.
func (r *Referee) playBots(ctx context.Context, gameKey int64, duty domain.Duty, pace *rate.Limiter) error {
	for range botRun {
		game, err := r.store.Games.GetByKey(ctx, gameKey)
		if err != nil {
			return err
		}
		if !game.IsOwed(duty) {
			return nil
		}
		if !r.config.Solver.BotReady(&game.Game) {
			return jobs.ErrNotYet // so that waiting for the solver ties up no worker
		}
		if err := pace.Wait(ctx); err != nil {
			return err
		}
		if err := r.playBot(ctx, &game.Game); err != nil {
			return jobs.InGame(game.ID, err)
		}
	}
	return nil
}

// playBot chooses without the game's lock, and from the domain's game alone, which has no seed.
func (r *Referee) playBot(ctx context.Context, seen *domain.Game) error {
	command, err := r.config.Solver.BotMove(ctx, seen)
	if err != nil {
		return err
	}
	request := OwnRequest()
	request.Expects = func(game *domain.Game, _ string) bool { return game.Version == seen.Version }
	_, err = r.Play(ctx, request, seen.ID, command)
	if domain.CodeOf(err) == domain.VersionMismatch {
		return nil // the game has moved on, and will be looked at again
	}
	return err
}

func (r *Referee) idleJob() jobs.Job {
	since := func() time.Time { return r.config.Now().Add(-r.config.IdleAfter).Truncate(time.Millisecond) }
	return jobs.Job{
		What: "end an idle game", Every: min(time.Minute, max(r.config.IdleAfter/4, dutyPoll)), Workers: 16, WorkersPerKey: 16,
		Find: func(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
			return r.store.Games.MaybeIdle(ctx, since(), search.Limit)
		},
		Do: func(ctx context.Context, task jobs.Task) error {
			result, err := r.playByKey(ctx, task.Key, domain.AbandonIfIdle{Since: since()})
			if err != nil || len(result.Events) > 0 {
				return err
			}
			return r.store.Games.NotIdle(ctx, result.Game)
		},
	}
}

// playByKey plays one of the referee's own commands in a game that a search has found.
func (r *Referee) playByKey(ctx context.Context, gameKey int64, command domain.Command) (view.Result, error) {
	game, err := r.store.Games.GetByKey(ctx, gameKey)
	if err != nil {
		return view.Result{}, err
	}
	result, err := r.Play(ctx, OwnRequest(), game.ID, command)
	return result, jobs.InGame(game.ID, err)
}
