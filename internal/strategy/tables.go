package strategy

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"example.com/pig/internal/domain"
)

const (
	// cacheBytes bounds the tables kept. The largest has 640,000 bytes.
	cacheBytes = 64 << 20
	// queueLength is how many jobs may wait for people. It takes every variant and ending of one target.
	queueLength = 12
	floatBytes  = 8
)

// asker says who waits for a table.
type asker int

const (
	anyone asker = iota // waits in a short queue, or is refused
	aBot                // goes first, and is never refused
)

type table interface{ bytes() int64 }

type tableKey struct {
	kind, variant, ending string
	target                int
}

// job is a table that somebody waits for.
type job struct {
	key     tableKey
	solve   func(context.Context) (table, error)
	waiting [2]int // by asker

	done  chan struct{}
	table table
	err   error
}

// tables is the cache of solved tables and the queue of those to solve.
type tables struct {
	limit int64
	wake  chan struct{}

	mu      sync.Mutex
	cache   *simplelru.LRU[tableKey, table]
	jobs    map[tableKey]*job // queued or being solved
	queue   []*job
	stopped bool
	stats   SolverStats
}

func newTables(limit int64) *tables {
	// The bound is on bytes, not entries, and only a size below 1 is an error.
	cache, _ := simplelru.NewLRU[tableKey, table](math.MaxInt, nil)
	return &tables{limit: limit, wake: make(chan struct{}, 1), cache: cache, jobs: map[tableKey]*job{}}
}

// fetch gives a table, which is solved once however many ask.
func fetch[T table](ctx context.Context, t *tables, who asker, key tableKey, solve func(context.Context) (T, error)) (T, error) {
	found, err := t.get(ctx, who, key, func(ctx context.Context) (table, error) { return solve(ctx) })
	typed, _ := found.(T)
	return typed, err
}

func (t *tables) get(ctx context.Context, who asker, key tableKey, solve func(context.Context) (table, error)) (table, error) {
	found, j, err := t.findOrQueue(who, key, solve)
	if j == nil {
		return found, err
	}
	select {
	case <-j.done:
		return j.table, j.err
	case <-ctx.Done():
		t.leave(j, who)
		return nil, ctx.Err()
	}
}

func (t *tables) findOrQueue(who asker, key tableKey, solve func(context.Context) (table, error)) (table, *job, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if found, ok := t.cache.Get(key); ok {
		t.stats.Hits++
		return found, nil, nil
	}
	t.stats.Misses++
	j := t.jobs[key]
	switch {
	case t.stopped:
		return nil, nil, errStopped()
	case j == nil && who == anyone && len(t.queue) >= queueLength:
		t.stats.Shed++
		return nil, nil, errBusy()
	case j == nil:
		j = &job{key: key, solve: solve, done: make(chan struct{})}
		t.jobs[key], t.queue = j, append(t.queue, j)
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
	j.waiting[who]++
	return nil, j, nil
}

// leave gives up waiting. A job that nobody waits for is dropped, unless it has begun.
func (t *tables) leave(j *job, who asker) {
	t.mu.Lock()
	defer t.mu.Unlock()
	j.waiting[who]--
	if i := slices.Index(t.queue, j); i >= 0 && j.waiting == [2]int{} {
		t.queue = slices.Delete(t.queue, i, i+1)
		delete(t.jobs, j.key)
	}
}

func (t *tables) work(ctx context.Context) {
	defer t.stop()
	for ctx.Err() == nil {
		j := t.next()
		if j == nil {
			select {
			case <-t.wake:
			case <-ctx.Done():
			}
			continue
		}
		// Only the end of ctx makes a solve fail, and then stop answers for it.
		if solved, err := j.solve(ctx); err == nil {
			t.finish(j, solved)
		}
	}
}

// next takes the oldest job that a bot waits for, else the oldest.
func (t *tables) next() *job {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.queue) == 0 {
		return nil
	}
	i := max(0, slices.IndexFunc(t.queue, func(j *job) bool { return j.waiting[aBot] > 0 }))
	j := t.queue[i]
	t.queue = slices.Delete(t.queue, i, i+1)
	return j
}

func (t *tables) finish(j *job, solved table) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cache.Add(j.key, solved)
	for t.stats.Bytes += solved.bytes(); t.stats.Bytes > t.limit; {
		_, oldest, _ := t.cache.RemoveOldest()
		t.stats.Bytes -= oldest.bytes()
	}
	t.stats.Tables = t.cache.Len()
	delete(t.jobs, j.key)
	j.table = solved
	close(j.done)
}

func (t *tables) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped, t.queue = true, nil
	for _, j := range t.jobs {
		j.err = errStopped()
		close(j.done)
	}
	clear(t.jobs)
}

// shed counts and refuses other work that there is no room for.
func (t *tables) shed() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stats.Shed++
	return errBusy()
}

func errBusy() error {
	return domain.Refuse(domain.Unavailable, "The solver is busy with other games. Ask again in a moment.")
}

func errStopped() error {
	return domain.Refuse(domain.Unavailable, "The server is shutting down. Ask again in a moment.")
}
