// Package jobs runs the service's own work: all that is found in rows and
// has no caller, such as clocks, bots, seeks and the games of deleted accounts.
package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"example.com/pig/internal/domain"
)

// Every does a piece of work now and after each pause, until ctx ends. What completes "could not ..." in the log.
func Every(ctx context.Context, pause time.Duration, log *slog.Logger, what string, work func(context.Context) error) {
	for ctx.Err() == nil {
		LogFailure(ctx, log, what, Recover(func() error { return work(ctx) }))
		Sleep(ctx, pause)
	}
}

// Sleep waits for a time, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// Signal wakes whoever waits on a channel with room for one. It never blocks: one signal that is waiting stands for any number.
func Signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// ErrNotYet is returned by work that is waiting for something. Its task is tried again a little later, and nothing is logged.
var ErrNotYet = errors.New("the task cannot be done yet")

// isFailure reports whether an error is worth a line in the log. A stop is not, and nor is a row
// that was deleted meanwhile, or a damaged game, which has been logged already.
func isFailure(ctx context.Context, err error) bool {
	code := domain.CodeOf(err)
	return err != nil && ctx.Err() == nil && code != domain.NotFound && code != domain.GameDamaged && !errors.Is(err, ErrNotYet)
}

// gameError is a failure in one game.
type gameError struct {
	error
	gameID string
}

func (e gameError) Unwrap() error { return e.error }

// InGame has the log name the game in which some work failed. It gives nil for nil.
func InGame(gameID string, err error) error {
	if err == nil {
		return nil
	}
	return gameError{err, gameID}
}

// LogFailure logs what some work gave, if it is a failure, and reports whether it is. What completes "could not ...".
func LogFailure(ctx context.Context, log *slog.Logger, what string, err error) bool {
	if !isFailure(ctx, err) {
		return false
	}
	if failure, ok := errors.AsType[gameError](err); ok {
		log = log.With("game", failure.gameID)
	}
	log.Error("could not "+what, "error", err)
	return true
}

// RunAll runs several kinds of work side by side, and returns when all of them have.
func RunAll(ctx context.Context, work ...func(context.Context)) {
	var running sync.WaitGroup
	for _, run := range work {
		running.Go(func() { run(ctx) })
	}
	running.Wait()
}

// Repeating gives [Every] as work for [RunAll].
func Repeating(pause time.Duration, log *slog.Logger, what string, work func(context.Context) error) func(context.Context) {
	return func(ctx context.Context) { Every(ctx, pause, log, what, work) }
}
