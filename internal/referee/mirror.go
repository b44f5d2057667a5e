package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/live"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// MirrorRequest asks for the host's game with an external id to match a score pad's.
type MirrorRequest struct {
	domain.Caller
	Mirror domain.Mirror
	// League, if set, is the one that the game counts for. The caller has been permitted.
	League *domain.League
	// Revision, if set, makes the request do nothing once a higher one has been given.
	Revision *int64
	// Admit is called before a game's whole log is read.
	Admit func(*domain.Game) error
}

// Mirror makes, changes or replaces a game in one transaction. It reports whether the game is a new one.
func (r *Referee) Mirror(ctx context.Context, request MirrorRequest) (result view.Result, isNew bool, err error) {
	mirror := &request.Mirror
	mirror.HostID, mirror.By = request.AccountID, request.AccountID
	if err := mirror.Check(); err != nil {
		return result, false, err
	}
	if request.League != nil {
		mirror.Setup, err = request.League.Seat(mirror.Setup)
	} else {
		err = r.config.Blocklist.CheckSeats(mirror.Seats)
	}
	if err != nil {
		return result, false, err
	}

	// The store refuses a change whose game was made or changed meanwhile, and then it is worked out afresh.
	err = repo.Retry(func() error {
		steps, err := r.stepsOfMirror(ctx, &request)
		if err != nil {
			return err
		}
		isNew = steps[0].Before == nil
		result, err = r.saveMirror(ctx, &request, steps)
		return err
	})
	return result, isNew, err
}

// stepsOfMirror gives the step of the game that matches the mirror, and then the deletion of any that it replaces.
func (r *Referee) stepsOfMirror(ctx context.Context, request *MirrorRequest) ([]repo.Step, error) {
	mirror := &request.Mirror
	found, err := r.store.Games.Namesakes(ctx, mirror.HostID, mirror.ExternalID)
	if err != nil {
		return nil, err
	}
	step := repo.Step{Namesakes: found, Revision: found.Revision}
	if request.Revision != nil {
		step.Revision = max(found.Revision, *request.Revision)
	}
	if len(found.Hosted) == 0 {
		step.Events, err = mirror.Log(r.store.Games.NewID(), nil, r.config.Now())
		if err != nil {
			return nil, err
		}
		step.After = r.store.Games.New().Then(step.Events)
		return []repo.Step{step}, r.store.Games.LoadKeepers(ctx, step.After)
	}

	game := found.Hosted[0]
	// A league's keeper, or a token for one league, has no say over the host's other games.
	isInReach := game.LeagueID == mirror.LeagueID || game.IsHost(request.AccountID) && request.Scope.LeagueID == ""
	if len(found.Hosted) > 1 || !game.TakesMirror() || !isInReach {
		return nil, domain.ErrExternalIDTaken
	}
	if request.Revision != nil && *request.Revision < found.Revision {
		step.Before, step.After = game, game
		return []repo.Step{step}, nil
	}
	return r.changeToMirror(ctx, request, game, step)
}

// changeToMirror fills in the step of a game that exists.
func (r *Referee) changeToMirror(
	ctx context.Context, request *MirrorRequest, game *repo.Game, step repo.Step,
) ([]repo.Step, error) {
	now := r.config.Now()
	wanted, err := request.Mirror.Log(r.store.Games.NewID(), &game.Game, now)
	if err != nil {
		return nil, err
	}
	if err := request.Admit(&game.Game); err != nil {
		return nil, err
	}
	log, err := r.store.Games.Events(ctx, game, 0, game.Version)
	if domain.CodeOf(err) == domain.NotFound { // it has just been deleted or replaced
		err = repo.ErrStale
	}
	if err != nil {
		return nil, err
	}
	events, fits, err := request.Mirror.Update(game.Game, log, wanted, now)
	if err != nil {
		return nil, err
	}
	if fits {
		step.Before, step.After, step.Events = game, game.Then(events), events
		return []repo.Step{step}, nil
	}
	step.After, step.Events = r.store.Games.New().Then(wanted), wanted
	if step.After.SharesKeyWith(game) {
		return nil, repo.ErrStale // the next try has another id
	}
	return []repo.Step{step, {Before: game, Removal: domain.Replaced}}, r.store.Games.LoadKeepers(ctx, step.After)
}

func (r *Referee) saveMirror(ctx context.Context, request *MirrorRequest, steps []repo.Step) (view.Result, error) {
	step := steps[0]
	events := step.Events
	if len(events) > live.MoveEvents {
		events = nil // its watchers read so many from the log
	}
	// The reply is made first, so that nothing can fail once the change is on disk.
	result, err := r.config.View.Show(ctx, step.After, events)
	switch {
	case err != nil:
	case len(step.Events) > 0:
		err = r.commit(ctx, &repo.Change{Steps: steps, By: request.AccountID, CheckQuotas: r.config.Quotas}, result)
	case step.Revision != step.Namesakes.Revision:
		err = r.store.Games.SaveRevision(ctx, step.Namesakes, step.Revision)
	}
	return result, err
}
