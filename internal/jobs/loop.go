package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// Task is one row that needs work.
type Task struct {
	// Key tells it from its owner's other tasks.
	Key int64
	// FairnessKey says whose it is: an account or a pool. Each gets its turns evenly, however many tasks it has.
	FairnessKey int64
}

// Search says which tasks the loop has room for.
type Search struct {
	Limit int
	// SkipKeys have tasks waiting already. Leaving theirs out lets the others' be found.
	SkipKeys []int64
}

// Job is one kind of background work.
type Job struct {
	// What completes "could not ..." in the log.
	What string
	// Every is how often to look for tasks when nothing else calls for it.
	Every time.Duration
	// Workers is the most tasks that are worked on at once, and WorkersPerKey one owner's share of them.
	Workers, WorkersPerKey int
	// Find gives the tasks that are due, the most urgent first. It claims nothing, so it may give one that is being worked on.
	Find func(ctx context.Context, search Search) ([]Task, error)
	// Do does a small piece of a task. If there is more, Find gives the task again.
	// It must be harmless if the task is no longer due, or another instance does it too.
	Do func(ctx context.Context, task Task) error
}

const (
	// newTasks is how many tasks one search asks for, beyond those that the loop knows of.
	newTasks = 256
	// leastPause lets many nudges come to one search, however busy the loop is.
	leastPause = 5 * time.Millisecond
	// A task that fails rests for firstRest, and twice as long after each further failure. The others go on.
	firstRest, longestRest = time.Second, time.Minute
	// The same, for a task that says [ErrNotYet].
	firstWait, longestWait = 10 * time.Millisecond, 2 * time.Second
)

// Loop finds the tasks of a job and does them.
type Loop struct {
	job     Job
	log     *slog.Logger
	nudges  chan struct{}
	workers sync.WaitGroup

	mu    sync.Mutex
	queue *queue
	// start starts the tasks that there is room for. It is set while the loop runs, and is called with the lock held.
	start func()
	// handed has the tasks in hand that no search found.
	handed map[Task]bool
}

// NewLoop makes a loop. Nothing happens until [Loop.Run].
func NewLoop(job Job, log *slog.Logger) *Loop {
	return &Loop{
		job: job, log: log, nudges: make(chan struct{}, 1), queue: newQueue(job.Workers, job.WorkersPerKey), handed: map[Task]bool{},
	}
}

// Nudge says that a task may have come due, so that it need not wait for the next regular search.
func (l *Loop) Nudge() { Signal(l.nudges) }

// Hand gives the loop a task that has just come due, which spares it the search.
func (l *Loop) Hand(task Task) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.start == nil || l.queue.add([]Task{task}, time.Now()) == 0 {
		l.Nudge()
		return
	}
	l.handed[task] = true
	l.start()
}

// Run works until ctx ends, and then waits for the tasks in hand.
func (l *Loop) Run(ctx context.Context) {
	defer l.workers.Wait()
	l.setStart(func() { l.startTasks(ctx) })
	defer l.setStart(nil)
	for ctx.Err() == nil {
		Sleep(ctx, l.search(ctx))
		select {
		case <-ctx.Done():
		case <-l.nudges:
		case <-time.After(l.job.Every):
		}
	}
}

func (l *Loop) setStart(start func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.start = start
}

// search looks for tasks once, starts those that there is room for, and gives how long to pause.
func (l *Loop) search(ctx context.Context) time.Duration {
	l.mu.Lock()
	search := l.queue.nextSearch(time.Now())
	l.mu.Unlock()

	began := time.Now()
	var tasks []Task
	err := Recover(func() (err error) {
		tasks, err = l.job.Find(ctx, search)
		return err
	})
	if err != nil {
		if isFailure(ctx, err) {
			l.log.Error("could not look for work", "job", l.job.What, "error", err)
		}
		l.Nudge()
		return firstRest
	}
	took := time.Since(began)

	l.mu.Lock()
	defer l.mu.Unlock()
	added := l.queue.add(tasks, time.Now())
	l.startTasks(ctx)
	if added > 0 && len(tasks) == search.Limit {
		l.Nudge() // there may be other owners' tasks behind these
	}
	// However slow a search is, searching takes only a small share of the time.
	return max(leastPause, min(4*took, l.job.Every))
}

// startTasks must be called with the lock held.
func (l *Loop) startTasks(ctx context.Context) {
	for ctx.Err() == nil {
		task, ok := l.queue.take()
		if !ok {
			return
		}
		l.workers.Go(func() { l.work(ctx, task) })
	}
}

func (l *Loop) work(ctx context.Context, task Task) {
	err := Recover(func() error { return l.job.Do(ctx, task) })
	failed := LogFailure(ctx, l.log, l.job.What, err)

	l.mu.Lock()
	defer l.mu.Unlock()
	wasHanded := l.handed[task]
	delete(l.handed, task)
	switch {
	case failed:
		time.AfterFunc(l.queue.putOff(task, time.Now(), firstRest, longestRest), l.Nudge)
	case errors.Is(err, ErrNotYet):
		time.AfterFunc(l.queue.putOff(task, time.Now(), firstWait, longestWait), l.Nudge)
	case wasHanded:
		l.queue.finish(task)
	default:
		l.queue.finish(task)
		l.Nudge() // it may have more to do
	}
	l.startTasks(ctx)
}
