package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// Verify checks the database as it is at one moment, so it may be serving: its pages,
// that each game's log follows the rules and its seeds, and that every table which
// follows from the logs does. It reports each fault, and gives the number of games.
func (s *Store) Verify(ctx context.Context, wrong func(error)) (games int, err error) {
	err = s.db.ReadSnapshot(ctx, func(db *gorm.DB) error {
		faults, err := s.db.CheckPages(db)
		for _, fault := range faults {
			wrong(fmt.Errorf("the database is damaged: %s", fault))
		}
		if err != nil || len(faults) > 0 {
			return err // what it holds cannot be trusted
		}
		games, err = verifyGames(db, wrong)
		if err != nil {
			return err
		}
		return verifyTotals(db, wrong)
	})
	return games, err
}

func verifyGames(db *gorm.DB, wrong func(error)) (games int, err error) {
	projected, err := readProjections(db)
	if err != nil {
		return 0, err
	}
	var rows []gameRow
	err = db.FindInBatches(&rows, pageSize, func(*gorm.DB, int) error {
		for i := range rows {
			row := &rows[i]
			game, fault := verifyGame(db, row)
			if err := db.Statement.Context.Err(); err != nil {
				return err
			}
			if fault == nil {
				fault = projected.compare(game)
			}
			if fault != nil {
				wrong(fmt.Errorf("game %s: %w", row.id(), fault))
			}
			delete(projected.sums, row.ID)
		}
		games += len(rows)
		return nil
	}).Error
	if err == nil && len(projected.sums) > 0 {
		wrong(fmt.Errorf("other tables have rows of %d games that the games table lacks", len(projected.sums)))
	}
	return games, err
}

func verifyGame(db *gorm.DB, row *gameRow) (*domain.Game, error) {
	game, err := row.game()
	if err != nil {
		return nil, err
	}
	log, err := eventsIn(db, game.ID, 0, game.Version)
	if err != nil {
		return nil, err
	}
	if err := replay(game, log); err != nil {
		return nil, err
	}
	if err := compareColumns(row, game); err != nil {
		return nil, err
	}
	if _, err := game.tailEvents(); err != nil {
		return nil, err
	}
	if err := compareCheckpoints(db, row.ID, log); err != nil {
		return nil, err
	}
	var ahead int64
	err = db.Model(&moveRow{}).Where("game = ? AND version > ?", row.ID, row.Version-row.TailEvents).Count(&ahead).Error
	if err == nil && ahead > 0 {
		err = errors.New("the log goes on past the snapshot")
	}
	return &game.Game, err
}

// replay decides every move of a log again, and compares the outcome with the snapshot.
func replay(game *Game, log []domain.Event) error {
	dice := domain.Seed{}.Dice(game.ID) // for a log that throws although the snapshot has table dice
	if game.Rules.Dice == domain.ServerDice {
		if err := game.CheckSeeds(game.Seeds); err != nil {
			return err
		}
		dice = game.Dice(game.Seeds)
	}
	replayed, err := domain.Audit(log, dice, func(i int, want *domain.Event) error {
		if !stored.SameEvent(*want, log[i]) {
			return fmt.Errorf("the rules and the seed give another %s than the log has", want.Type)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if replayed.Version != game.Version {
		return fmt.Errorf("the log ends at event %d, and the snapshot is at %d", replayed.Version, game.Version)
	}
	if !isSnapshotOf(&game.Game, replayed) {
		return errors.New("the snapshot is not what its log gives")
	}
	return nil
}

// isSnapshotOf compares two games as this release would write them.
func isSnapshotOf(snapshot *domain.Game, replayed domain.Game) bool {
	if snapshot.ConductFits(&replayed) {
		replayed.Conduct = snapshot.Conduct
	}
	want, wantErr := stored.EncodeGame(&replayed)
	got, gotErr := stored.EncodeGame(snapshot)
	return wantErr == nil && gotErr == nil && bytes.Equal(want, got)
}

func compareColumns(row *gameRow, game *Game) error {
	want, err := rowOf(game)
	if err != nil {
		return err
	}
	// These have been checked with the log, or do not follow from it. IdleSince lags by design.
	want.Snapshot, want.Tail, want.TailEvents, want.Seeds = row.Snapshot, row.Tail, row.TailEvents, row.Seeds
	want.ImportKey, want.IsDamaged, want.IdleSince = row.ImportKey, row.IsDamaged, row.IdleSince
	want.Settlement, want.Revision = row.Settlement, row.Revision
	if !reflect.DeepEqual(want, *row) {
		return errors.New("the search columns do not match the snapshot")
	}
	return nil
}

func compareCheckpoints(db *gorm.DB, key int64, log []domain.Event) error {
	wanted, err := checkpointsOf(key, domain.Game{}, log)
	if err != nil {
		return err
	}
	for _, want := range wanted {
		var row checkpointRow
		if err := db.Where("game = ? AND version = ?", key, want.Version).Find(&row).Error; err != nil {
			return err
		}
		game, err := stored.DecodeGame(row.Snapshot)
		replayed, replayedErr := stored.DecodeGame(want.Snapshot)
		if err != nil || replayedErr != nil || !isSnapshotOf(&game, replayed) {
			return fmt.Errorf("the checkpoint at event %d is not what its log gives", want.Version)
		}
	}
	return nil
}
