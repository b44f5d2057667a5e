package referee

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

const (
	// lanePoll is how often a lane looks for games that have come due.
	lanePoll = 200 * time.Millisecond
	// laneWidth is the most games that a lane works on at once.
	laneWidth = 256
	// botRun is the most moves that bots make in one game before others get their chance.
	botRun = 32

	// Bots' moves a second. People's games come first, and bots alone get a trickle that cannot tie up the server.
	botPace       = 4000
	botsAlonePace = 500
)

// lane does one duty for every game that is owed it. Each duty has a lane of
// its own, so that bots never hold up clocks. What is due is read from the
// database, and nothing is claimed: if two instances take the same game, the
// store lets one of them through.
type lane struct {
	duty   repo.Duty
	do     func(ctx context.Context, id string) error
	nudges chan struct{}

	mu      sync.Mutex
	working map[string]bool
}

func (r *Referee) newLanes() map[repo.Duty]*lane {
	lanes := map[repo.Duty]*lane{}
	for duty, do := range map[repo.Duty]func(context.Context, string) error{
		repo.ClockDuty:     r.timeOut,
		repo.BotDuty:       r.playBots(repo.BotDuty, botPace),
		repo.BotsAloneDuty: r.playBots(repo.BotsAloneDuty, botsAlonePace),
	} {
		lanes[duty] = &lane{duty: duty, do: do, nudges: make(chan struct{}, 1), working: map[string]bool{}}
	}
	return lanes
}

func (l *lane) nudge() { signal(l.nudges) }

func (r *Referee) runLane(ctx context.Context, l *lane) {
	// Many nudges come to one look, however busy the lane is.
	const leastPause = 5 * time.Millisecond
	var workers sync.WaitGroup
	defer workers.Wait()
	for {
		began := time.Now()
		due, err := r.store.Due(ctx, l.duty, laneWidth)
		if r.failed(ctx, "look for games that are due", err) {
			sleep(ctx, time.Second)
		}
		looked := time.Since(began)
		for _, game := range due {
			if l.begin(game.ID) {
				workers.Go(func() {
					defer l.end(game.ID)
					if r.failed(ctx, "do a game's duty", l.do(ctx, game.ID)) {
						sleep(ctx, time.Second) // so that a failure does not spin
					}
				})
			}
		}
		sleep(ctx, min(lanePoll, max(leastPause, 10*looked)))
		select {
		case <-ctx.Done():
			return
		case <-l.nudges:
		case <-time.After(lanePoll):
		}
	}
}

func (l *lane) begin(id string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.working[id] || len(l.working) >= laneWidth {
		return false
	}
	l.working[id] = true
	return true
}

func (l *lane) end(id string) {
	l.mu.Lock()
	delete(l.working, id)
	l.mu.Unlock()
	l.nudge()
}

// timeOut does nothing if a move got in first: the domain looks at the deadline again.
func (r *Referee) timeOut(ctx context.Context, id string) error {
	_, err := r.change(ctx, Request{}, id, func(game *repo.Game) (*repo.Change, error) { return r.decide(game, domain.TimeOut{}) })
	return err
}

func (r *Referee) playBots(duty repo.Duty, pace rate.Limit) func(context.Context, string) error {
	limiter := rate.NewLimiter(pace, botRun)
	return func(ctx context.Context, id string) error {
		for range botRun {
			game, err := r.store.Game(ctx, id)
			if err != nil {
				return err
			}
			if owed, _ := repo.DutyOf(&game.Game); owed != duty {
				return nil
			}
			if err := limiter.Wait(ctx); err != nil {
				return err
			}
			if err := r.playBot(ctx, &game.Game); err != nil {
				return err
			}
		}
		return nil
	}
}

// playBot chooses without the game's lock, since the solver may take a while,
// and from the domain's game alone, which has no seed.
func (r *Referee) playBot(ctx context.Context, seen *domain.Game) error {
	command, err := r.config.Solver.BotMove(ctx, seen)
	if err != nil {
		return err
	}
	_, err = r.change(ctx, Request{}, seen.ID, func(game *repo.Game) (*repo.Change, error) {
		if game.Version != seen.Version {
			return &repo.Change{}, nil
		}
		return r.decide(game, command)
	})
	return err
}
