package repo

import (
	"fmt"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// tail is the end of a game's log. It is kept in the game's row, which every move writes
// anyway. When it has grown to tailBytes it becomes a row of the log, and a new one begins.
type tail struct {
	// moves are encoded moves, one after another.
	moves  []byte
	events int
}

const (
	// tailBytes is about 20 moves. A longer tail would compress better, but each move rewrites all of it.
	tailBytes = 800
	// eventsPerMove splits a very long move, so that a page of the log never reads much more than it needs.
	eventsPerMove = 64
)

// extend gives the tail after a game's next events, and the rows of the log that they have filled.
func (t tail) extend(game int64, events []domain.Event) (*tail, []moveRow, error) {
	var rows []moveRow
	for len(events) > 0 {
		move := firstMove(events)
		events = events[len(move):]
		encoded, err := stored.EncodeMove(move)
		if err != nil {
			return nil, nil, err
		}
		// Others may be reading the old tail, so its bytes are copied.
		t = tail{moves: slices.Concat(t.moves, encoded), events: t.events + len(move)}
		if len(t.moves) >= tailBytes {
			lastVersion := move[len(move)-1].Version
			rows = append(rows, moveRow{Game: game, Version: lastVersion - t.events + 1, Events: stored.Compress(t.moves), Compressed: true})
			t = tail{}
		}
	}
	return &t, rows, nil
}

// firstMove gives the first events that share a time.
func firstMove(events []domain.Event) []domain.Event {
	length := 1
	for length < min(len(events), eventsPerMove) && events[length].At.Equal(events[0].At) {
		length++
	}
	return events[:length]
}

// tailEvents gives the events of a game's tail.
func (g *Game) tailEvents() ([]domain.Event, error) {
	events, err := stored.DecodeMoves(g.tail.moves, g.ID, g.Version-g.tail.events+1)
	if err == nil && len(events) != g.tail.events {
		err = stored.Damaged(fmt.Errorf("it has %d events, and should have %d", len(events), g.tail.events))
	}
	if err != nil {
		return nil, fmt.Errorf("at the end of its log: %w", err)
	}
	return events, nil
}
