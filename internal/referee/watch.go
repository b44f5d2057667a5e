package referee

import (
	"context"
	"sync"
	"time"

	"example.com/pig/internal/background"
)

// Watch is a wake-up for one reader of a game. It carries no events: the reader
// keeps its own place in the log, so a slow one holds up nobody and misses nothing.
type Watch struct {
	// Changed is signalled when the game may have changed since it was last received from.
	Changed <-chan struct{}
	// Stop ends the watch.
	Stop func()
}

// Watch starts watching a game. Call it before reading, so that no change falls between the two.
func (r *Referee) Watch(id string) Watch {
	w := &r.watchers
	changed := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.games == nil {
		w.games = map[string]map[chan struct{}]struct{}{}
	}
	if w.games[id] == nil {
		w.games[id] = map[chan struct{}]struct{}{}
	}
	w.games[id][changed] = struct{}{}
	return Watch{Changed: changed, Stop: func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.games[id], changed)
		if len(w.games[id]) == 0 {
			delete(w.games, id)
		}
	}}
}

type watchers struct {
	mu    sync.RWMutex
	games map[string]map[chan struct{}]struct{}
}

func (w *watchers) wake(id string) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	for watcher := range w.games[id] {
		background.Signal(watcher)
	}
}

func (w *watchers) wakeAll() {
	w.mu.RLock()
	defer w.mu.RUnlock()
	for _, game := range w.games {
		for watcher := range game {
			background.Signal(watcher)
		}
	}
}

// followOtherInstances wakes the watchers of games that other instances change, until ctx ends.
func (r *Referee) followOtherInstances(ctx context.Context) {
	// recheckEvery bounds how late a watcher hears of a move if its notice was lost.
	const recheckEvery = 2 * time.Second
	if !r.store.Shared() {
		return
	}
	var follower sync.WaitGroup
	follower.Go(func() { r.store.Follow(ctx, r.watchers.wake) })
	for ctx.Err() == nil {
		r.watchers.wakeAll()
		background.Sleep(ctx, recheckEvery)
	}
	follower.Wait()
}
