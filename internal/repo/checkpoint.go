package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// checkpointEvery is the most events that it takes to replay a game to any of its versions. Few games are this long.
const checkpointEvery = 512

// checkpointRow is a snapshot of a game at a version that is a multiple of checkpointEvery.
type checkpointRow struct {
	Game     int64
	Version  int
	Snapshot []byte
}

func (checkpointRow) TableName() string { return "checkpoints" }

// checkpointsOf gives the checkpoints that a game passes on its way through some events.
func checkpointsOf(key int64, game domain.Game, events []domain.Event) ([]checkpointRow, error) {
	var rows []checkpointRow
	for {
		toNext := checkpointEvery - game.Version%checkpointEvery
		if toNext > len(events) {
			return rows, nil
		}
		game, events = domain.Apply(game, events[:toNext]...), events[toNext:]
		snapshot, err := stored.EncodeGame(&game)
		if err != nil {
			return nil, err
		}
		rows = append(rows, checkpointRow{Game: key, Version: game.Version, Snapshot: snapshot})
	}
}

func projectCheckpoints(t *transaction) error {
	var rows []checkpointRow
	for _, step := range t.steps {
		rows = append(rows, step.checkpoints...)
	}
	return insert(t.tx, rows)
}

// At gives a game as it was at one of its versions. It costs the same however long the log is.
func (s Games) At(ctx context.Context, game *Game, version int) (*Game, error) {
	if version == game.Version {
		return game, nil
	}
	start, err := s.checkpointAt(ctx, game.ID, version-version%checkpointEvery)
	if err != nil {
		return nil, err
	}
	events, err := s.Events(ctx, game, start.Version, version)
	if err != nil {
		return nil, err
	}
	return game.with(domain.Apply(start, events...)), nil
}

// checkpointAt gives the zero Game for version 0.
func (s *core) checkpointAt(ctx context.Context, gameID string, version int) (domain.Game, error) {
	if version == 0 {
		return domain.Game{}, nil
	}
	rows, err := find[[]checkpointRow](ctx, s, func(db *gorm.DB) *gorm.DB {
		return db.Where("game = ? AND version = ?", keyOf(gameID), version)
	})
	if err != nil {
		return domain.Game{}, err
	}
	if len(rows) == 0 {
		return domain.Game{}, errNoGame // deleted since it was loaded
	}
	game, err := stored.DecodeGame(rows[0].Snapshot)
	return game, s.noteDamage(ctx, gameID, err)
}
