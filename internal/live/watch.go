package live

import (
	"context"
	"maps"
	"slices"
	"sync"

	"example.com/pig/internal/jobs"
)

// notice tells a reader what has changed.
type notice struct {
	// gameID is set if a game has, and isFeed if the feeds of those who are told may have.
	gameID string
	isFeed bool
	// version, if it is known, is the game's, or else the feed's last position. A reader who has come so far has nothing to read.
	version int
	// move is the change itself, if this instance made it.
	move *Move
	// serial is set if a watch may be given the notice in more than one way.
	serial int64
}

// mostNotices bounds what a slow reader holds on to. Past it, the reader finds the changes in the database.
const mostNotices = 32

// Watch is the wake-up of one reader, with the notices that it has not taken yet.
type Watch struct {
	// Changed is signalled when something may have changed since it was last received from.
	Changed chan struct{}

	// places are where it is registered. Only its reader touches them.
	places map[place]struct{}

	mu      sync.Mutex
	notices []notice
	// wake, if set, takes the place of Changed.
	wake func()
	// isBlind is set if there may be changes that the notices leave out, as there are at first.
	isBlind    bool
	lastSerial int64
}

type place struct {
	set *watchers
	id  string
}

func newWatch() *Watch {
	return &Watch{Changed: make(chan struct{}, 1), places: map[place]struct{}{}, isBlind: true}
}

// Stop ends the watch.
func (w *Watch) Stop() {
	for place := range w.places {
		place.set.remove(place.id, w)
	}
}

// tell never blocks.
func (w *Watch) tell(n notice) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if n.serial != 0 && n.serial == w.lastSerial {
		return
	}
	w.lastSerial = n.serial
	switch {
	case n == notice{} || len(w.notices) == mostNotices:
		w.notices, w.isBlind = nil, true
	case !w.isBlind:
		w.notices = append(w.notices, n)
	}
	if w.wake != nil {
		w.wake()
	} else {
		jobs.Signal(w.Changed)
	}
}

func (w *Watch) setWake(wake func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.wake = wake
}

// take gives the notices since the last call. If the watch is blind, the reader must ask the database about everything instead.
// A nil watch always is.
func (w *Watch) take() (notices []notice, isBlind bool) {
	if w == nil {
		return nil, true
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	notices, isBlind = w.notices, w.isBlind
	w.notices, w.isBlind = nil, false
	return notices, isBlind
}

// watchers holds the watches of one kind of thing, by its id. Its zero value is ready, and it is safe for concurrent use.
type watchers struct {
	mu   sync.Mutex
	byID map[string]*watched
}

type watched struct {
	watches map[*Watch]struct{}
	// version is the last that all of them have been told of, if isTold.
	version int
	isTold  bool
}

// add starts watching. Call it before reading, so that no change falls between the two.
func (s *watchers) add(id string, w *Watch) *Watch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID == nil {
		s.byID = map[string]*watched{}
	}
	if s.byID[id] == nil {
		s.byID[id] = &watched{watches: map[*Watch]struct{}{}}
	}
	s.byID[id].watches[w] = struct{}{}
	s.byID[id].isTold = false
	w.places[place{s, id}] = struct{}{}
	return w
}

func (s *watchers) remove(id string, w *Watch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(w.places, place{s, id})
	entry := s.byID[id]
	if entry == nil {
		return
	}
	delete(entry.watches, w)
	if len(entry.watches) == 0 {
		delete(s.byID, id)
	}
}

// tell gives a notice to the watches of one id. Version is what the thing is then at, or 0 if that is not known.
func (s *watchers) tell(id string, version int, n notice) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := s.byID[id]
	if entry == nil {
		return
	}
	if version != 0 {
		entry.version, entry.isTold = version, true
	}
	entry.tell(n)
}

// blindAll has every reader ask the database.
func (s *watchers) blindAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range s.byID {
		entry.tell(notice{})
	}
}

func (t *watched) tell(n notice) {
	for watch := range t.watches {
		watch.tell(n)
	}
}

// versions gives, for each id, a number other than 0 that changes whenever the thing does. It leaves out those that are gone.
type versions func(ctx context.Context, ids []string) (map[string]int, error)

// recheck finds the changes that nobody told of. It asks once for all the
// versions, and gives a notice of each that differs from the last that was told.
func (s *watchers) recheck(ctx context.Context, versionsOf versions, noticeOf func(id string, version int) notice) error {
	s.mu.Lock()
	asked := maps.Clone(s.byID)
	s.mu.Unlock()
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
		if !entry.isTold || entry.version != found[id] {
			entry.version, entry.isTold = found[id], true
			entry.tell(noticeOf(id, found[id]))
		}
	}
	return nil
}
