package live

import (
	"context"
	"maps"
	"slices"
	"sync"

	"example.com/pig/internal/jobs"
)

// Watch is the wake-up of one reader.
type Watch struct {
	// Changed is signalled when the thing may have changed since it was last received from.
	Changed <-chan struct{}
	// Stop ends the watch.
	Stop func()
}

// watchers holds the watchers of one kind of thing, by its id. Its zero value is ready, and it is safe for concurrent use.
type watchers struct {
	mu   sync.RWMutex
	byID map[string]*watched
}

type watched struct {
	watchers map[chan struct{}]struct{}
	// version is what the last recheck found, if there has been one.
	version   int
	rechecked bool
}

// Watch starts watching. Call it before reading, so that no change falls between the two.
func (s *watchers) Watch(id string) Watch {
	changed := make(chan struct{}, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID == nil {
		s.byID = map[string]*watched{}
	}
	if s.byID[id] == nil {
		s.byID[id] = &watched{watchers: map[chan struct{}]struct{}{}}
	}
	s.byID[id].watchers[changed] = struct{}{}
	return Watch{Changed: changed, Stop: func() { s.stop(id, changed) }}
}

func (s *watchers) stop(id string, changed chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := s.byID[id]
	if entry == nil {
		return
	}
	delete(entry.watchers, changed)
	if len(entry.watchers) == 0 {
		delete(s.byID, id)
	}
}

// Wake wakes the watchers of one id. It never blocks.
func (s *watchers) Wake(id string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if entry := s.byID[id]; entry != nil {
		entry.wake()
	}
}

// WakeAll wakes every watcher.
func (s *watchers) WakeAll() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, entry := range s.byID {
		entry.wake()
	}
}

func (t *watched) wake() {
	for watcher := range t.watchers {
		jobs.Signal(watcher)
	}
}

// versions gives, for each id, a number other than 0 that changes whenever the thing does. It leaves out those that are gone.
type versions func(ctx context.Context, ids []string) (map[string]int, error)

// Recheck finds the changes that nobody told of. It asks once for all the
// versions, and wakes the watchers of those that differ from the last time. An
// id's first recheck has nothing to compare with, and so wakes them too.
func (s *watchers) Recheck(ctx context.Context, versionsOf versions) error {
	s.mu.RLock()
	asked := maps.Clone(s.byID)
	s.mu.RUnlock()
	if len(asked) == 0 {
		return nil
	}
	found, err := versionsOf(ctx, slices.Collect(maps.Keys(asked)))
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, entry := range asked {
		if !entry.rechecked || entry.version != found[id] {
			entry.version, entry.rechecked = found[id], true
			entry.wake()
		}
	}
	return nil
}
