package repo

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/database"
	"example.com/pig/internal/repo/stored"
)

// moveRow holds one or more moves of a game's log. Version is that of the first event.
type moveRow struct {
	Game       int64
	Version    int
	Events     []byte
	Compressed bool
}

func (moveRow) TableName() string { return "moves" }

func (row *moveRow) events(gameID string) (_ []domain.Event, err error) {
	moves := row.Events
	if row.Compressed {
		moves, err = stored.Decompress(moves)
		if err != nil {
			return nil, stored.Damaged(err)
		}
	}
	return stored.DecodeMoves(moves, gameID, row.Version)
}

// saveLogs appends the tails that have filled.
func (t *transaction) saveLogs() error {
	var rows []moveRow
	for _, step := range t.steps {
		rows = append(rows, step.moves...)
	}
	return insert(t.tx, rows)
}

// Events gives a game's events after one version and up to another, as far as
// the game that was loaded goes. Callers may share the result, so none changes it.
func (s Games) Events(ctx context.Context, game *Game, after, upTo int) ([]domain.Event, error) {
	upTo = min(upTo, game.Version)
	if after >= upTo {
		return nil, nil
	}
	beforeLastMove := game.Version - len(game.lastMove)
	if after >= beforeLastMove {
		return slices.Clip(game.lastMove[after-beforeLastMove : upTo-beforeLastMove]), nil
	}
	// A move wakes all its watchers at once, and they all want the same events.
	reading := s.eventReads.DoChan(fmt.Sprint(game.ID, " ", game.Epoch, after, upTo), func() (any, error) {
		if game.tail != nil && after >= game.Version-game.tail.events {
			events, err := game.tailEvents()
			return between(events, after, upTo), err
		}
		return s.readEvents(context.Background(), game.ID, game.Epoch, after, upTo)
	})
	shared, inTime := dbwait.Receive(s.db.WaitBudget(ctx), reading)
	if !inTime {
		return nil, database.ErrNoAnswer
	}
	events, _ := shared.Val.([]domain.Event)
	return events, s.noteDamage(ctx, game.ID, shared.Err)
}

// readEvents reads events that a game had in some epoch. It fails if they are no longer all there.
func (s *core) readEvents(ctx context.Context, id string, epoch int64, after, upTo int) (events []domain.Event, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		events, err = eventsIn(db, id, after, upTo)
		if err != nil || len(events) >= upTo-after {
			return err
		}
		return whyEventsAreMissing(db, id, upTo)
	})
	if s.db.Epoch() > epoch {
		return nil, ErrStale
	}
	return events, err
}

func whyEventsAreMissing(db *gorm.DB, id string, upTo int) error {
	var versions []int
	err := db.Model(&gameRow{}).Where("id = ?", keyOf(id)).Pluck("version", &versions).Error
	switch {
	case err != nil:
		return err
	case len(versions) == 0:
		return errNoGame // deleted since it was loaded
	case versions[0] < upTo:
		return ErrStale // restored since it was loaded
	default:
		return stored.Damaged(errors.New("its log lacks some events"))
	}
}

func eventsIn(db *gorm.DB, id string, after, upTo int) ([]domain.Event, error) {
	var rows []moveRow
	// The first event that is wanted may be in the middle of a row. It is
	// one statement, since between two the tail could have become a row.
	err := db.Raw(`SELECT version, events, compressed FROM moves WHERE game = @game AND version <= @upTo
		AND version >= (SELECT MAX(version) FROM moves WHERE game = @game AND version <= @first)
		UNION ALL SELECT version - tail_events + 1, tail, FALSE FROM games WHERE id = @game AND version - tail_events < @upTo
		ORDER BY 1`, map[string]any{"game": keyOf(id), "first": after + 1, "upTo": upTo}).Scan(&rows).Error
	if err != nil {
		return nil, err
	}
	var events []domain.Event
	for _, row := range rows {
		more, err := row.events(id)
		if err != nil {
			return nil, fmt.Errorf("at event %d: %w", row.Version, err)
		}
		events = append(events, between(more, after, upTo)...)
	}
	return slices.Clip(events), nil
}

// between drops the events that are not after one version and up to another.
func between(events []domain.Event, after, upTo int) []domain.Event {
	return slices.Clip(slices.DeleteFunc(events, func(e domain.Event) bool { return e.Version <= after || e.Version > upTo }))
}
