package strategy

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"example.com/pig/internal/domain"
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
		_, err := a.get(ctx, who, tableKey{target: target}, func(context.Context) (table, error) {
			a.solved = append(a.solved, target)
			return make(solo, 10), nil
		})
		a.answers <- err
	}()
	synctest.Wait()
}

func (a *askers) startWork(ctx context.Context) {
	go a.work(ctx)
	synctest.Wait()
}

func TestBotsGoFirstAndOthersAreShed(t *testing.T) {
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
		a.ask(t.Context(), aBot, 7)
		a.startWork(t.Context())
		if len(a.solved) != queueLength+1 || !slices.Equal(a.solved[:3], []int{7, 100, 0}) || a.stats.Shed != 1 {
			t.Errorf("solved %v, %+v", a.solved, a.stats)
		}
		for range queueLength + 3 {
			if err := <-a.answers; err != nil {
				t.Error(err)
			}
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
			_, err := fetch(t.Context(), a.tables, aBot, tableKey{}, func(ctx context.Context) (*duel, error) {
				<-ctx.Done()
				return solveDuel(ctx, newDice(domain.Variants()[0]), domain.Endings()[0], MaxExactTarget)
			})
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
