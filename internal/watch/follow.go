package watch

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"example.com/pig/internal/jobs"
)

const defaultRecheck = 2 * time.Second

// Source is how a set learns of the changes that other instances make.
type Source struct {
	// Notices calls changed for each id that it hears of, until ctx ends. It is quick, but may miss some.
	Notices func(ctx context.Context, changed func(id string))
	// Versions is asked now and then, and misses none.
	Versions Versions
	// RecheckEvery bounds how late a watcher hears of a change whose notice was lost. 0 means two seconds.
	RecheckEvery time.Duration
	Log          *slog.Logger
}

// Follow wakes the watchers of what other instances change, until ctx ends.
func (s *Set) Follow(ctx context.Context, source Source) {
	var listener sync.WaitGroup
	listener.Go(func() { source.Notices(ctx, s.Wake) })
	recheck := func(ctx context.Context) error { return s.Recheck(ctx, source.Versions) }
	jobs.Every(ctx, cmp.Or(source.RecheckEvery, defaultRecheck), source.Log, "look for changes to what is watched", recheck)
	listener.Wait()
}
