package referee

import (
	"context"
	"errors"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/tracing"
)

// Play has a command judged in a game, and stores what follows from it. The
// command need not name its seat: that comes from the request.
func (r *Referee) Play(ctx context.Context, request Request, gameID string, command domain.Command) (Result, error) {
	return r.once(ctx, request, func() (Result, error) {
		result, err := r.play(ctx, request, gameID, command)
		if errors.Is(err, domain.ErrBotQuota) { // which only the transaction can tell
			request.metBotQuota = true
			return r.play(ctx, request, gameID, command)
		}
		return result, err
	})
}

// play is one attempt at a move. If another instance stores one first, it fails with [repo.ErrStale] and is tried again.
func (r *Referee) play(ctx context.Context, request Request, gameID string, command domain.Command) (Result, error) {
	tracing.About(ctx, gameID)
	stopwatch := tracing.Start(ctx)

	// 1. Lock: on this instance, a game's requests take turns.
	unlock, err := r.locks.lock(ctx, gameID)
	stopwatch.Lap(tracing.Lock)
	if err != nil {
		return Result{}, err
	}
	defer unlock()

	// 2. Load.
	game, err := r.loadToPlay(ctx, gameID)
	stopwatch.Lap(tracing.Load)
	if err != nil {
		return Result{}, err
	}

	// 3. Permit.
	if err := game.Permit(domain.ActionOf(command), request.Caller); err != nil {
		return Result{}, err
	}

	// 4. Check the version.
	if err := request.checkVersion(game); err != nil {
		return Result{}, err
	}

	// 5. Decide.
	step, err := r.decide(ctx, game, request, command)
	stopwatch.Lap(tracing.Decision)
	if err != nil {
		return Result{}, r.withSeatName(ctx, game, err)
	}

	// 6. Store.
	result, err := r.save(ctx, request, step)
	if err != nil {
		return Result{}, err
	}

	// 7. Announce.
	r.announce(step)
	return result, nil
}

// decide has the domain judge a command. The step has no events if the command was already satisfied.
func (r *Referee) decide(ctx context.Context, game *repo.Game, request Request, command domain.Command) (repo.Step, error) {
	command, err := game.ForCaller(command, request.Caller)
	if err != nil {
		return repo.Step{}, err
	}
	command, err = r.prepare(ctx, game, command)
	if err != nil {
		return repo.Step{}, err
	}
	if request.metBotQuota {
		command = domain.EndIfLeftToBots{Command: command}
	}
	events, err := domain.Decide(game.Game, command, r.config.Now(), game.Dice(game.Seeds))
	if err != nil {
		return repo.Step{}, err
	}
	return repo.Step{Before: game, After: game.Then(events), Events: events}, nil
}

// save stores steps in one transaction, with the request's receipt, and gives the reply about the first of them.
func (r *Referee) save(ctx context.Context, request Request, steps ...repo.Step) (Result, error) {
	game, events := steps[0].After, steps[0].Events
	if steps[0].Before == nil {
		events = nil // the reply to a launch is the game alone
	}
	// The reply is made first, so that nothing can fail once the change is on disk.
	result, err := r.show(ctx, game, events)
	if err != nil {
		return Result{}, err
	}
	change := &repo.Change{
		Receipt: request.Key.Receipt(game.ID, game.Version-len(events), game.Version), By: request.AccountID, CheckQuotas: r.config.Quotas,
	}
	for _, step := range steps {
		if len(step.Events) > 0 {
			change.Steps = append(change.Steps, step)
		}
	}
	if err := r.store.Save(ctx, change); err != nil {
		return Result{}, err
	}
	return result, nil
}

// announce tells the watchers, the metrics and the bots of steps that are on disk.
func (r *Referee) announce(steps ...repo.Step) {
	for _, step := range steps {
		if len(step.Events) == 0 {
			continue
		}
		game := &step.After.Game
		r.wake(step)
		r.config.Metrics.Games.Stored(game, step.Events)
		duty, _ := game.Duty()
		switch duty {
		case domain.BotDuty:
			r.bots.Nudge()
		case domain.BotsAloneDuty:
			r.botsAlone.Nudge()
		default:
		}
	}
}

// withSeatName puts a player's name into a refusal that speaks of a seat.
func (r *Referee) withSeatName(ctx context.Context, game *repo.Game, err error) error {
	refusal, ok := errors.AsType[*domain.Error](err)
	if !ok || !refusal.IsAboutSeat() {
		return err
	}
	accounts, err := r.store.AccountsIn(ctx, nil, game)
	if err != nil {
		return err
	}
	names := accounts.SeatNames(game.Seats)
	return refusal.Named(func(seat int) string { return names[seat] })
}
