package referee

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// Create launches a game that the caller hosts.
func (r *Referee) Create(ctx context.Context, request Request, setup domain.Setup) (view.Result, error) {
	setup.HostID = request.AccountID
	return r.once(ctx, request, func() (view.Result, error) { return r.launch(ctx, request, setup, domain.Keeping{}) })
}

// CreateInLeague launches a game that counts for a league. The caller has been permitted.
func (r *Referee) CreateInLeague(ctx context.Context, request Request, league *domain.League, setup domain.Setup) (view.Result, error) {
	return r.once(ctx, request, func() (view.Result, error) {
		setup, err := league.Seat(setup)
		if err != nil {
			return view.Result{}, err
		}
		return r.launch(ctx, request, setup, league.Keeping)
	})
}

func (r *Referee) launch(ctx context.Context, request Request, setup domain.Setup, keeping domain.Keeping) (view.Result, error) {
	if err := request.Scope.PermitGame(&setup, request.AccountID); err != nil {
		return view.Result{}, err
	}
	step, err := r.newGame(ctx, setup, domain.FromRequest)
	if err != nil {
		return view.Result{}, err
	}
	if err := r.config.Blocklist.CheckSeats(setup.Seats); err != nil {
		return view.Result{}, err
	}
	invitees, err := r.store.Accounts.ByID(ctx, step.After.Invited())
	if err != nil {
		return view.Result{}, err
	}
	if err := step.After.CheckInvitees(invitees); err != nil {
		return view.Result{}, err
	}
	step.After.Keeping = keeping
	return r.save(ctx, request, step)
}

// StartMatch launches the game that answers some seeks. It fails
// with [repo.ErrStale] if one of them is no longer waiting, or is live and its account away.
func (r *Referee) StartMatch(ctx context.Context, setup domain.Setup, seeks []int64) error {
	step, err := r.newGame(ctx, setup, domain.FromSeeks)
	if err != nil {
		return err
	}
	step.Seeks = seeks
	// Each account's quota was checked when it made its seek.
	return r.commit(ctx, &repo.Change{Steps: []repo.Step{step}})
}

// Transcript gives the whole log of a game that was played elsewhere, under this id, and its [repo.Step.ImportKey] or 0.
type Transcript func(id string, now time.Time) (log []domain.Event, importKey int64, err error)

// Import stores a game that was played elsewhere.
func (r *Referee) Import(ctx context.Context, request Request, transcript Transcript) (view.Result, error) {
	return r.once(ctx, request, func() (view.Result, error) {
		step, err := r.transcribe(ctx, transcript)
		if err != nil {
			return view.Result{}, err
		}
		return r.save(ctx, request, step)
	})
}

// ImportMany stores some new games for an account, in one transaction.
func (r *Referee) ImportMany(ctx context.Context, accountID string, steps []repo.Step) error {
	games := make([]*repo.Game, len(steps))
	for i := range steps {
		games[i] = steps[i].After
	}
	if err := r.store.Games.LoadKeepers(ctx, games...); err != nil {
		return err
	}
	return r.commit(ctx, &repo.Change{Steps: steps, By: accountID, CheckQuotas: r.config.Quotas})
}

// Rehearse gives what [Referee.Import] would store, and stores nothing.
func (r *Referee) Rehearse(ctx context.Context, transcript Transcript) (view.Result, error) {
	step, err := r.transcribe(ctx, transcript)
	if err != nil {
		return view.Result{}, err
	}
	return r.config.View.Show(ctx, step.After, nil)
}

func (r *Referee) transcribe(ctx context.Context, transcript Transcript) (repo.Step, error) {
	events, importKey, err := transcript(r.store.Games.NewID(), r.config.Now())
	if err != nil {
		return repo.Step{}, err
	}
	game := r.store.Games.New().Then(events)
	return repo.Step{After: game, Events: events, ImportKey: importKey}, r.store.Games.LoadKeepers(ctx, game)
}

// newGame draws a seed even for table dice, since the host may yet change the rules.
func (r *Referee) newGame(ctx context.Context, setup domain.Setup, origin domain.Origin) (repo.Step, error) {
	strangers, err := r.store.Games.Strangers(ctx, setup.HostID, setup.MayBeStrangers())
	if err != nil {
		return repo.Step{}, err
	}
	setup.Strangers = strangers
	seed := newSeed()
	setup.SeedHash = seed.Hash()
	id := r.store.Games.NewID()
	events, err := domain.Decide(domain.Game{}, domain.Create{ID: id, Setup: setup, Origin: origin}, r.config.Now(), seed.Dice(id))
	if err != nil {
		return repo.Step{}, err
	}
	game := r.store.Games.New(seed).Then(events)
	if game.Status == domain.Waiting {
		game.JoinCode = newCode(joinCodeLength)
	}
	return r.holdToBotQuota(ctx, repo.Step{After: game, Events: events})
}
