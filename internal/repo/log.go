package repo

import (
	"context"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/patience"
	"example.com/pig/internal/repo/database"
)

// moveRow holds the events of one move. Version is that of the first.
type moveRow struct {
	Game    int64
	Version int
	Events  []byte
}

func (moveRow) TableName() string { return "moves" }

// eventsPerRow splits a very long move, so that a page of the log never reads much more than it needs.
const eventsPerRow = 64

func moveRowsOf(game int64, events []domain.Event) ([]moveRow, error) {
	var rows []moveRow
	for len(events) > 0 {
		length := 1
		for length < min(len(events), eventsPerRow) && events[length].At.Equal(events[0].At) {
			length++
		}
		data, err := encodeMove(events[:length])
		if err != nil {
			return nil, err
		}
		rows = append(rows, moveRow{Game: game, Version: events[0].Version, Events: data})
		events = events[length:]
	}
	return rows, nil
}

// saveLogs appends the new events.
func (t *transaction) saveLogs() error {
	rows := make([]moveRow, 0, len(t.steps))
	for _, step := range t.steps {
		rows = append(rows, step.moves...)
	}
	return insert(t.tx, rows)
}

// Events gives a game's events after one version and up to another, as far as
// the game that was loaded goes. Callers may share the result, so none changes it.
func (s *Store) Events(ctx context.Context, game *Game, after, upTo int) ([]domain.Event, error) {
	upTo = min(upTo, game.Version)
	if after >= upTo {
		return nil, nil
	}
	beforeLastMove := game.Version - len(game.lastMove)
	if after >= beforeLastMove {
		return slices.Clip(game.lastMove[after-beforeLastMove : upTo-beforeLastMove]), nil
	}
	// A move wakes all its watchers at once, and they all want the same events.
	reading := s.eventReads.DoChan(fmt.Sprint(game.ID, " ", after, upTo), func() (any, error) {
		return s.readEvents(context.Background(), game.ID, after, upTo)
	})
	shared, inTime := patience.Receive(s.db.Patience(ctx), reading)
	if !inTime {
		return nil, database.ErrNoAnswer
	}
	events, _ := shared.Val.([]domain.Event)
	err := shared.Err
	if err == nil && len(events) != upTo-after {
		return nil, errNoGame // deleted since it was loaded
	}
	return events, err
}

func (s *Store) readEvents(ctx context.Context, id string, after, upTo int) ([]domain.Event, error) {
	var rows []moveRow
	key := keyOf(id)
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		// The first event that is wanted may be in the middle of a row.
		return db.Raw(`SELECT version, events FROM moves WHERE game = ? AND version <= ?
			AND version >= (SELECT MAX(version) FROM moves WHERE game = ? AND version <= ?) ORDER BY version`,
			key, upTo, key, after+1).Scan(&rows).Error
	})
	if err != nil {
		return nil, err
	}
	events := make([]domain.Event, 0, len(rows))
	unwanted := func(e domain.Event) bool { return e.Version <= after || e.Version > upTo }
	for _, row := range rows {
		move, err := decodeMove(row.Events, id, row.Version)
		if err != nil {
			return nil, fmt.Errorf("game %s, event %d: %w", id, row.Version, err)
		}
		events = append(events, slices.DeleteFunc(move, unwanted)...)
	}
	return slices.Clip(events), nil
}
