package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Key is an idempotency key.
type Key = repo.Key

// Request says who asks for a change, and on what terms.
type Request struct {
	domain.Caller
	// Key, if there is one, makes the request safe to repeat.
	Key *Key
	// Expects, if set, reports whether the game is still the one that the caller last saw.
	Expects func(game *domain.Game, history string) bool

	// metBotQuota is set once an attempt has found that the host may have no more games of bots alone.
	metBotQuota bool
}

// ownRequest is the request of the referee's own work.
func ownRequest() Request { return Request{Caller: domain.Caller{IsService: true}} }

func (request Request) checkVersion(game *repo.Game) error {
	if request.Expects == nil || request.Expects(&game.Game, historyOf(game)) {
		return nil
	}
	refusal := domain.Refuse(domain.VersionMismatch, "The game is now at version %d. Look at it again before you move.", game.Version)
	refusal.CurrentVersion = game.Version
	return refusal
}

// once does a request once, however often it is sent. A repeat gets the game as the first copy left it.
func (r *Referee) once(ctx context.Context, request Request, do func() (Result, error)) (Result, error) {
	return repo.Once(ctx, r.store, request.Key, do, func(first repo.Outcome) (Result, error) { return r.replay(ctx, first) })
}

// replay rebuilds a reply from the log, which spares every move the storing of its own.
func (r *Referee) replay(ctx context.Context, first repo.Outcome) (Result, error) {
	game, err := r.store.GameByKey(ctx, first.SubjectKey)
	if err != nil {
		return Result{}, err
	}
	events, err := r.store.Events(ctx, game, first.After, first.UpTo)
	if err != nil {
		return Result{}, err
	}
	game, err = r.store.GameAt(ctx, game, first.UpTo)
	if err != nil {
		return Result{}, err
	}
	return r.show(ctx, game, events)
}
