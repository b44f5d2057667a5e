package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/procfs"
)

const (
	// webhookSlack says how many times the screen's limit a webhook may take. So no server passes by letting them pile up.
	webhookSlack = 50
	// usualMoves is about how many moves a game has.
	usualMoves = 90
	// arrivalGap is the time between two new games while an evening grows.
	arrivalGap = 4 * time.Millisecond
	// atTheDoor is how many games' guests may be connecting at once, so that a slow server is not judged by their arrival.
	atTheDoor = 8
)

// guest is one player's app.
type guest interface {
	// sit finds a game, and waits until the screen shows it.
	sit() (game string, first screen, err error)
	// send makes a move: roll, hold or resign.
	send(action string) error
	// await waits until the screen shows the next move. A bot's moves are passed over.
	await() (screen, error)
}

// screen is what a guest sees of its game.
type screen struct {
	myTurn, over bool
	total        int
}

// venue is a server at which an evening is played.
type venue struct {
	*setup
	// admit connects the guests of one more game. Their sockets close when ctx ends.
	admit        func(ctx context.Context, game int) ([]guest, error)
	socketsAGame float64
	// webhookLags is nil for a server with no webhooks.
	webhookLags *samples
}

// samples gathers latencies from many goroutines.
type samples struct {
	mu    sync.Mutex
	taken latencies
}

func (s *samples) add(latency time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken = append(s.taken, latency)
}

// drain gives those since the last call, sorted.
func (s *samples) drain() latencies {
	s.mu.Lock()
	taken := s.taken
	s.taken = nil
	s.mu.Unlock()
	slices.Sort(taken)
	return taken
}

// await is drain, but waits until there is at least one.
func (s *samples) await(ctx context.Context) (taken latencies, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for taken = s.drain(); len(taken) == 0 && err == nil; taken = s.drain() {
		err = sleep(ctx, 10*time.Millisecond)
	}
	return taken, err
}

// evening is guests who play game after game at a human pace.
type evening struct {
	venue
	// limit is the p99, from a move to the opponent's screen, at which there are too many games.
	pace, limit time.Duration
	games       int
	// timetables has a [timetable] for each game in play, by its id.
	timetables sync.Map
	toScreen   samples
	moves      atomic.Int64
	running    sync.WaitGroup
	// fail ends the evening.
	fail context.CancelCauseFunc
}

// timetable says when a game's moves are due. Each is timed from then, so a stall counts against all that it delays.
type timetable struct {
	start time.Time
	// resignAt is a move's number, or 0.
	resignAt int
}

// grow adds games until there are so many, and waits until all their guests are seated.
func (e *evening) grow(ctx context.Context, games int) {
	var seating sync.WaitGroup
	door := make(chan struct{}, atTheDoor)
	for ; e.games < games && ctx.Err() == nil; e.games++ {
		game := e.games
		door <- struct{}{}
		seating.Go(func() {
			guests, err := e.admit(ctx, game)
			<-door
			if err != nil {
				e.fail(err)
			}
			for _, g := range guests {
				seating.Add(1)
				seated := sync.OnceFunc(seating.Done)
				e.running.Go(func() {
					defer seated()
					e.fail(e.attend(ctx, g, seated))
				})
			}
		})
		time.Sleep(arrivalGap)
	}
	seating.Wait()
}

// attend plays one game after another, until something fails.
func (e *evening) attend(ctx context.Context, g guest, seated func()) error {
	// A first game is resigned at a random move, so that games end and begin as often as they would after hours.
	for resignAt := 1 + rand.IntN(usualMoves); ; resignAt = 0 {
		game, first, err := g.sit()
		if err != nil {
			return err
		}
		seated()
		agreed, _ := e.timetables.LoadOrStore(game, timetable{time.Now().Add(rand.N(e.pace)), resignAt})
		if err := e.play(ctx, g, first, agreed.(timetable)); err != nil {
			return err
		}
		e.timetables.Delete(game)
	}
}

func (e *evening) play(ctx context.Context, g guest, seen screen, times timetable) (err error) {
	for move := 1; !seen.over; move++ {
		due, isMine := times.start.Add(time.Duration(move)*e.pace), seen.myTurn
		if isMine {
			action := "roll"
			switch {
			case move == times.resignAt:
				action = "resign"
			case seen.total >= usualHoldAt:
				action = "hold"
			}
			if err := errors.Join(sleep(ctx, time.Until(due)), g.send(action)); err != nil {
				return err
			}
			e.moves.Add(1)
		}
		seen, err = g.await()
		if err != nil {
			return err
		}
		if !isMine {
			e.toScreen.add(time.Since(due))
		}
	}
	return nil
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(length):
		return nil
	}
}

// observe lets an evening run for a time, and gives its figures by column. It fails if the evening has too many games.
func (e *evening) observe(ctx context.Context, length time.Duration) (map[string]float64, error) {
	e.toScreen.drain()
	e.moves.Store(0)
	if e.webhookLags != nil {
		e.webhookLags.drain()
	}
	before, cpuErr := e.cpu()
	if err := errors.Join(cpuErr, sleep(ctx, length)); err != nil {
		return nil, err
	}
	toScreen, err := e.toScreen.await(ctx)
	if err != nil {
		return nil, err
	}
	moves := float64(max(1, e.moves.Load()))
	figures, cpuErr := e.cpu()
	for column := range figures {
		figures[column] = (figures[column] - before[column]) * 1e6 / moves
	}
	peak, memoryErr := e.peakMiB()
	figures[gamesAtOnce], figures[peakMemory] = float64(e.games), peak
	figures[firstCPU], figures[firstMemory] = figures[serverCPU]+figures[postgresCPU], 1024*peak/float64(e.games)
	figures[p50], figures[p99] = toScreen.ms(0.5), toScreen.ms(0.99)
	if figures[p99] > e.limit.Seconds()*1000 {
		return nil, fmt.Errorf("the p99 to the screen is %.0f ms, at %.0f µs of CPU a move", figures[p99], figures[serverCPU])
	}
	if e.webhookLags != nil {
		lags, err := e.webhookLags.await(ctx)
		if err != nil || lags.ms(0.99) > webhookSlack*e.limit.Seconds()*1000 {
			return nil, errors.Join(errors.New("the webhooks have fallen behind"), err)
		}
		figures[webhookP99] = lags.ms(0.99)
	}
	return figures, errors.Join(cpuErr, memoryErr)
}

// mostGames is as many as this process may open sockets for.
func (v venue) mostGames() (int, error) {
	const otherFiles = 600
	self, err := procfs.Self()
	if err != nil {
		return 0, err
	}
	limits, err := self.Limits()
	return int(float64(limits.OpenFiles-otherFiles) / v.socketsAGame), err
}

// observeAgain believes that there are too many games only if it sees that several times. One stall of the machine is no proof.
func (e *evening) observeAgain(ctx context.Context, length time.Duration, log *log.Logger) (figures map[string]float64, err error) {
	const tries = 3
	for try := 1; ; try++ {
		figures, err = e.observe(ctx, length)
		if err == nil || try == tries || ctx.Err() != nil {
			return figures, err
		}
		log.Printf("trying %d games again: %v", e.games, err)
	}
}

// crowdOut adds a fifth more games at a time until there are too many, and keeps the figures of the step before.
// The cost of a move and of a game are kept from the first step, where every row has as many games.
func (b *bench) crowdOut(ctx context.Context, row string, v venue, profile func(context.Context) error) error {
	most, err := v.mostGames()
	if err != nil {
		return err
	}
	most = min(most, b.mostTables)
	// On one thread the clients cost less, since none spins for work.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	// On that thread a garbage collection would pass for the server's delay, so they are kept to the gaps between steps.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	playing, fail := context.WithCancelCause(ctx)
	e := &evening{venue: v, pace: b.pace, limit: b.screenLimit, fail: fail}
	defer e.running.Wait()
	defer fail(nil)

	var best map[string]float64
	for games := min(b.tables, most); e.games < most; games = min(games+(games+4)/5, most) {
		e.grow(playing, games)
		runtime.GC()
		_ = sleep(playing, 2*b.pace) // until the new games have begun; observe gives any error
		if profile != nil {
			e.running.Go(func() { _ = profile(playing) }) // the last that is whole stays
		}
		figures, err := e.observeAgain(playing, max(b.length, 2*b.pace), b.log)
		if err != nil && (best == nil || ctx.Err() != nil) {
			return fmt.Errorf("at the first step, of %d games (see -tables): %w", games, err)
		}
		if err != nil {
			b.log.Printf("%d games are too many: %v", games, err)
			break
		}
		b.log.Printf("%d games: a p99 of %.1f ms, at %.0f µs of CPU a move", games, figures[p99], figures[firstCPU])
		if best != nil {
			figures[firstCPU], figures[firstMemory] = best[firstCPU], best[firstMemory]
		}
		best = figures
	}
	if int(best[gamesAtOnce]) == most {
		b.log.Printf("it may hold more than %d games: raise ulimit -n or -most-tables", most)
	}
	for column, figure := range best {
		b.results.add(row, column, figure)
	}
	return nil
}
