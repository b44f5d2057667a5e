package strategy

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/pig/internal/domain"
)

var (
	anyone = asker{caller: "ann"}
	aBot   = asker{caller: "ann", bots: true}
)

// askers asks a queue for tables of 80 bytes, and notes what happens.
type askers struct {
	*tables
	solved  []int
	answers chan error
}

func newAskers(limit int64) *askers {
	return &askers{tables: newTables(limit), answers: make(chan error, 100)}
}

func (a *askers) ask(ctx context.Context, who asker, target int) {
	go func() {
		_, err := a.get(ctx, who, recipe{tableKey{target: target}, func(func() error) (table, error) {
			a.solved = append(a.solved, target)
			return make(solo, 10), nil
		}})
		a.answers <- err
	}()
	synctest.Wait()
}

func (a *askers) startWork(ctx context.Context) {
	go a.work(ctx, nil)
	synctest.Wait()
}

func TestAskersTakeTurnsAndOnlyAFloodIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAskers(cacheBytes)
		for target := range queueLength + 1 {
			a.ask(t.Context(), anyone, target)
		}
		if err := <-a.answers; domain.CodeOf(err) != domain.Unavailable {
			t.Errorf("past the queue: %v", err)
		}
		a.ask(t.Context(), anyone, 3) // joins a job, so it needs no room
		a.ask(t.Context(), aBot, 100)
		a.ask(t.Context(), asker{caller: "ben"}, 7) // need not wait for the seven before it
		a.startWork(t.Context())
		if len(a.solved) != queueLength+1 || !slices.Equal(a.solved[:4], []int{0, 100, 7, 1}) || a.stats.Shed != 1 {
			t.Errorf("solved %v, %+v", a.solved, a.stats)
		}
		for range queueLength + 3 {
			if err := <-a.answers; err != nil {
				t.Error(err)
			}
		}
	})
}

func TestOneHostsBotsDoNotHoldUpAnothers(t *testing.T) {
	s := NewSolver()
	botToChoose := func(host, strategy string, target int) *domain.Game {
		game := domain.Apply(domain.Game{}, atTable(t, rulesOf("pig", first, target), "2", "", "").log...)
		game.HostID, game.Seats[0].Strategy = host, strategy
		return &game
	}
	for target := 10; target < 200; target++ {
		if s.BotReady(botToChoose("flood", domain.Optimal, target)) {
			t.Fatalf("the bot is ready with no table for %d", target)
		}
	}
	if !s.BotReady(botToChoose("ann", domain.HoldAt20, 100)) || s.BotReady(botToChoose("ann", domain.Optimal, 100)) {
		t.Fatal("only an optimal bot needs a table")
	}
	if len(s.tables.jobs) != queueLength+1 {
		t.Errorf("%d tables are queued", len(s.tables.jobs))
	}
	for range 2 {
		j := s.tables.begin()
		solved, err := j.solve(t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		s.tables.finish(j, solved)
		<-s.Solved()
	}
	if !s.BotReady(botToChoose("ann", domain.Optimal, 100)) {
		t.Error("the second table that was solved is not the second host's")
	}
}

func TestARequestGivesUpOnATableButABotDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAskers(cacheBytes)
		a.ask(t.Context(), anyone, 1)
		a.ask(t.Context(), aBot, 2)
		time.Sleep(maxTableWait + time.Second)
		a.startWork(t.Context())
		if refusal, answer := <-a.answers, <-a.answers; domain.CodeOf(refusal) != domain.Unavailable || answer != nil {
			t.Errorf("got %v and %v", refusal, answer)
		}
	})
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAskers(200)
		a.startWork(t.Context())
		for _, target := range []int{1, 2, 1, 3, 1, 2} {
			a.ask(t.Context(), anyone, target)
		}
		if !slices.Equal(a.solved, []int{1, 2, 3, 2}) || a.stats != (SolverStats{Tables: 2, Bytes: 160, Hits: 2, Misses: 4}) {
			t.Errorf("solved %v, %+v", a.solved, a.stats)
		}
	})
}

func TestATableThatNobodyWaitsForIsNotSolved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAskers(cacheBytes)
		impatient, leave := context.WithCancel(t.Context())
		a.ask(impatient, anyone, 1)
		a.ask(impatient, aBot, 2)
		a.ask(t.Context(), anyone, 2)
		leave()
		synctest.Wait()
		a.startWork(t.Context())
		if err := <-a.answers; !errors.Is(err, context.Canceled) || !slices.Equal(a.solved, []int{2}) {
			t.Errorf("solved %v, %v", a.solved, err)
		}
	})
}

func TestStoppingAnswersEveryoneWhoWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAskers(cacheBytes)
		ctx, stop := context.WithCancel(t.Context())
		a.startWork(ctx)
		go func() {
			_, err := a.get(t.Context(), aBot, recipe{solve: func(yield func() error) (table, error) {
				<-ctx.Done()
				return solveDuel(yield, newDice(domain.Variants()[0]), domain.Endings()[0], MaxExactTarget)
			}})
			a.answers <- err
		}()
		synctest.Wait()
		a.ask(t.Context(), anyone, 1)
		stop()
		synctest.Wait()
		a.ask(t.Context(), aBot, 2)
		for range 3 {
			if err := <-a.answers; domain.CodeOf(err) != domain.Unavailable {
				t.Error(err)
			}
		}
	})
}

func TestAPanicFailsOneTableAndTheOthersAreSolved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAskers(cacheBytes)
		a.startWork(t.Context())
		broken := recipe{tableKey{target: -1}, func(func() error) (table, error) { panic("a bug") }}
		for range 2 {
			if _, err := a.get(t.Context(), anyone, broken); err == nil || !strings.Contains(err.Error(), "panic: a bug") {
				t.Errorf("the broken table gave %v", err)
			}
		}
		if !a.ready(aBot, broken) {
			t.Error("a bot would wait for it in silence")
		}
		a.ask(t.Context(), anyone, 1)
		if err := <-a.answers; err != nil {
			t.Error(err)
		}
	})
}
