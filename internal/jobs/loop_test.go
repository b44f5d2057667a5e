package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/pig/internal/jobs"
)

// table stands for rows that are due, oldest first. A task takes 10 ms.
type table struct {
	mu     sync.Mutex
	due    []jobs.Task
	tries  map[int64]int
	result func(task jobs.Task, try int) error
	log    strings.Builder
}

func (tb *table) Write(line []byte) (int, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return tb.log.Write(line)
}

func (tb *table) add(owner int64, tasks int) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	for i := range int64(tasks) {
		tb.due = append(tb.due, jobs.Task{Key: owner*100_000 + i, FairnessKey: owner})
	}
}

func (tb *table) left(owner int64) (tasks int) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	for _, task := range tb.due {
		if task.FairnessKey == owner {
			tasks++
		}
	}
	return tasks
}

func (tb *table) find(_ context.Context, search jobs.Search) (found []jobs.Task, _ error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	for _, task := range tb.due {
		if len(found) < search.Limit && !slices.Contains(search.SkipKeys, task.FairnessKey) {
			found = append(found, task)
		}
	}
	return found, nil
}

func (tb *table) do(_ context.Context, task jobs.Task) error {
	time.Sleep(10 * time.Millisecond)
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tb.tries[task.Key]++
	err := tb.result(task, tb.tries[task.Key])
	if err == nil {
		tb.due = slices.DeleteFunc(tb.due, func(other jobs.Task) bool { return other == task })
	}
	return err
}

func start(t *testing.T, result func(task jobs.Task, try int) error) (*table, *jobs.Loop) {
	tb := &table{tries: map[int64]int{}, result: result}
	job := jobs.Job{What: "work", Every: time.Hour, Workers: 4, WorkersPerKey: 2, Find: tb.find, Do: tb.do}
	loop := jobs.NewLoop(job, slog.New(slog.NewTextHandler(tb, nil)))
	var running sync.WaitGroup
	running.Go(func() { loop.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return tb, loop
}

func TestAccountsWithLongQueuesDoNotHoldUpAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb, loop := start(t, func(jobs.Task, int) error { return nil })
		for owner := range int64(3) {
			tb.add(owner, 1000)
		}
		tb.add(9, 1)
		loop.Nudge()
		time.Sleep(100 * time.Millisecond)
		if tb.left(9) != 0 || tb.left(0) < 900 {
			t.Errorf("the last to come has %d left, and the first %d", tb.left(9), tb.left(0))
		}
		time.Sleep(time.Minute)
		if left := tb.left(0) + tb.left(1) + tb.left(2); left != 0 {
			t.Errorf("%d tasks were never done", left)
		}
	})
}

func TestTasksThatFailAreReportedAndRestWhileTheOthersGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const damaged = 600 // more than one search finds
		tb, loop := start(t, func(task jobs.Task, _ int) error {
			if task.Key == 1 {
				panic("a bug")
			}
			if task.Key < damaged {
				return errors.New("damaged")
			}
			return nil
		})
		tb.add(0, damaged+1)
		tb.add(1, 1)
		loop.Nudge()
		time.Sleep(2 * time.Minute)
		if tb.left(0) != damaged || tb.left(1) != 0 {
			t.Errorf("%d and %d tasks are left", tb.left(0), tb.left(1))
		}
		tb.mu.Lock()
		defer tb.mu.Unlock()
		if tb.tries[0] < 2 || tb.tries[0] > 8 || !strings.Contains(tb.log.String(), `msg="could not work" error=damaged`) {
			t.Errorf("a damaged task was tried %d times, and the log begins %.100s", tb.tries[0], tb.log.String())
		}
		if tb.tries[1] < 2 || !strings.Contains(tb.log.String(), "panic: a bug") {
			t.Errorf("a task that panics was tried %d times, or its panic was not logged", tb.tries[1])
		}
	})
}

func TestATaskThatCannotBeDoneYetIsTriedAgainInSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb, loop := start(t, func(_ jobs.Task, try int) error {
			if try < 4 {
				return jobs.ErrNotYet
			}
			return nil
		})
		tb.add(1, 1)
		loop.Nudge()
		time.Sleep(time.Second)
		if tb.left(1) != 0 || tb.log.Len() != 0 {
			t.Errorf("%d tasks are left, and the log has %q", tb.left(1), tb.log.String())
		}
	})
}
