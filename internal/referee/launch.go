package referee

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/strategy"
)

// An account's quotas.
const (
	maxUnfinishedGames = 10_000
	maxBotGames        = 20
)

// Create launches a game that the caller hosts. Its local and player seats are the caller's.
func (r *Referee) Create(ctx context.Context, req Request, setup domain.Setup) (Result, error) {
	return r.launch(ctx, req, func() (repo.Step, error) {
		setup.HostID = req.Caller
		var err error
		if setup.Seats, err = fillSeats(setup.Seats, req.Caller); err != nil {
			return repo.Step{}, err
		}
		return r.newGame(setup)
	})
}

// Transcript gives the whole log of a game that was played elsewhere, under this id.
type Transcript func(id string, now time.Time) ([]domain.Event, error)

// Import stores a game that was played elsewhere, with the caller as its host.
func (r *Referee) Import(ctx context.Context, req Request, transcript Transcript) (Result, error) {
	return r.launch(ctx, req, func() (repo.Step, error) { return r.transcribe(transcript) })
}

// Rehearse gives what [Referee.Import] would store, and stores nothing.
func (r *Referee) Rehearse(ctx context.Context, transcript Transcript) (Result, error) {
	step, err := r.transcribe(transcript)
	if err != nil {
		return Result{}, err
	}
	return r.show(ctx, step.After, nil)
}

func (r *Referee) transcribe(transcript Transcript) (repo.Step, error) {
	events, err := transcript(r.store.NewID(), r.config.Now())
	return repo.Step{After: &repo.Game{Game: domain.Apply(domain.Game{}, events...)}, Events: events}, err
}

func (r *Referee) launch(ctx context.Context, req Request, first func() (repo.Step, error)) (Result, error) {
	const attempts = 5 // an id or a join code may be taken already, very rarely
	for attempt := 1; ; attempt++ {
		var result Result
		step, err := first()
		if err == nil {
			result, err = r.commit(ctx, req, nil, &repo.Change{Steps: []repo.Step{step}, Entrant: r.entrant(req.Caller)})
		}
		if !errors.Is(err, repo.ErrStale) || attempt == attempts {
			return r.orReplay(ctx, req, result, err)
		}
	}
}

func (r *Referee) entrant(account string) *repo.Entrant {
	entrant := &repo.Entrant{AccountID: account}
	if r.config.Quotas {
		entrant.Quota = &repo.Quota{Games: maxUnfinishedGames, BotGames: maxBotGames}
	}
	return entrant
}

// newGame draws a seed even for table dice, since the host may yet change the rules.
func (r *Referee) newGame(setup domain.Setup) (repo.Step, error) {
	id, game := r.store.NewID(), &repo.Game{}
	_, _ = rand.Read(game.Seed[:]) // never fails
	setup.SeedHash = game.Seed.Hash()
	events, err := domain.Decide(domain.Game{}, domain.Create{ID: id, Setup: setup}, r.config.Now(), game.Seed.Dice(id))
	if err != nil {
		return repo.Step{}, err
	}
	if game.Game = domain.Apply(domain.Game{}, events...); game.Status == domain.Waiting {
		game.JoinCode = newJoinCode()
	}
	return repo.Step{After: game, Events: events}, nil
}

// fillSeats gives the host its seats, and bots their names.
func fillSeats(seats []domain.Seat, host string) ([]domain.Seat, error) {
	seats = slices.Clone(seats)
	taken := map[string]bool{}
	for _, seat := range seats {
		if name, err := domain.CleanName("", seat.Name); err == nil {
			taken[domain.FoldName(name)] = true
		}
	}
	var faults []domain.Fault
	for i := range seats {
		seat := &seats[i]
		if field, detail := misfit(seat); field != "" {
			faults = append(faults, domain.Fault{Field: fmt.Sprintf("/seats/%d/%s", i, field), Detail: detail})
			continue
		}
		switch seat.Kind {
		case domain.LocalSeat:
			seat.AccountID = host
		case domain.PlayerSeat:
			seat.AccountID, seat.Name = host, ""
		case domain.OpenSeat:
			seat.Name = ""
		case domain.BotSeat:
			if seat.Name == "" {
				seat.Name = botName(seat, taken)
			}
		}
	}
	if faults != nil {
		return nil, domain.Invalid(faults...)
	}
	return seats, nil
}

// misfit names a field that does not go with the kind of its seat.
func misfit(seat *domain.Seat) (field, detail string) {
	switch bot := seat.Kind == domain.BotSeat; {
	case seat.Kind == domain.LocalSeat && seat.Name == "":
		return "name", "A local seat needs a name."
	case bot && strategy.CheckStrategy(seat.Strategy) != nil:
		return "strategy", "A bot needs a strategy: GET /v1/strategies lists them."
	case !bot && seat.Strategy != "":
		return "strategy", "Only a bot has a strategy. Set the seat's kind to bot."
	case seat.HoldAt != 0 && seat.Strategy != strategy.HoldAt20:
		return "hold_at", "Only a bot with the strategy " + strategy.HoldAt20 + " takes hold_at."
	default:
		return "", ""
	}
}

func botName(seat *domain.Seat, taken map[string]bool) string {
	strategies := strategy.Strategies()
	base := strategies[slices.IndexFunc(strategies, func(s strategy.Strategy) bool { return s.Key == seat.Strategy })].Name
	if seat.HoldAt != 0 {
		base = fmt.Sprintf("Hold at %d", seat.HoldAt)
	}
	name := base
	for n := 2; taken[domain.FoldName(name)]; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	taken[domain.FoldName(name)] = true
	return name
}
