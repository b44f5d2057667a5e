// Package watch wakes the readers who wait for something to change, such as a
// game. A wake-up carries no data: each reader keeps its own place, so a slow one
// holds up nobody and misses nothing.
package watch

import (
	"context"
	"maps"
	"slices"
	"sync"

	"example.com/pig/internal/background"
)

// Watch is the wake-up of one reader.
type Watch struct {
	// Changed is signalled when the thing may have changed since it was last received from.
	Changed <-chan struct{}
	// Stop ends the watch.
	Stop func()
}

// Set holds the watchers of one kind of thing, by its id. Its zero value is ready, and it is safe for concurrent use.
type Set struct {
	mu      sync.RWMutex
	watched map[string]*thing
}

type thing struct {
	watchers map[chan struct{}]struct{}
	// version is what the last recheck found, if there has been one.
	version   int
	rechecked bool
}

// Watch starts watching. Call it before reading, so that no change falls between the two.
func (s *Set) Watch(id string) Watch {
	changed := make(chan struct{}, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watched == nil {
		s.watched = map[string]*thing{}
	}
	if s.watched[id] == nil {
		s.watched[id] = &thing{watchers: map[chan struct{}]struct{}{}}
	}
	s.watched[id].watchers[changed] = struct{}{}
	return Watch{Changed: changed, Stop: func() { s.stop(id, changed) }}
}

func (s *Set) stop(id string, changed chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	watched := s.watched[id]
	if watched == nil {
		return
	}
	delete(watched.watchers, changed)
	if len(watched.watchers) == 0 {
		delete(s.watched, id)
	}
}

// Wake wakes the watchers of one id. It never blocks.
func (s *Set) Wake(id string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if watched := s.watched[id]; watched != nil {
		watched.wake()
	}
}

// WakeAll wakes every watcher.
func (s *Set) WakeAll() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, watched := range s.watched {
		watched.wake()
	}
}

func (t *thing) wake() {
	for watcher := range t.watchers {
		background.Signal(watcher)
	}
}

// Versions gives, for each id, a number other than 0 that changes whenever the thing does. It leaves out those that are gone.
type Versions func(ctx context.Context, ids []string) (map[string]int, error)

// Recheck finds the changes that nobody told of. It asks once for all the
// versions, and wakes the watchers of those that differ from the last time. An
// id's first recheck has nothing to compare with, and so wakes them too.
func (s *Set) Recheck(ctx context.Context, versionsOf Versions) error {
	s.mu.RLock()
	asked := maps.Clone(s.watched)
	s.mu.RUnlock()
	if len(asked) == 0 {
		return nil
	}
	versions, err := versionsOf(ctx, slices.Collect(maps.Keys(asked)))
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, watched := range asked {
		if !watched.rechecked || watched.version != versions[id] {
			watched.version, watched.rechecked = versions[id], true
			watched.wake()
		}
	}
	return nil
}
