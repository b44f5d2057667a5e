package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/database"
)

// Verify checks every game: that its log follows the rules and its seed, and
// that replaying the log gives its snapshot and its search columns. It reports
// each game that is wrong, and returns how many it checked. The database may be serving.
func (s *Store) Verify(ctx context.Context, wrong func(error)) (games int, err error) {
	for after := int64(0); ctx.Err() == nil; {
		var rows []gameRow
		err := s.db.Read(ctx, func(db *gorm.DB) error {
			return db.Where("id > ?", after).Order("id").Limit(pageSize).Find(&rows).Error
		})
		if err != nil || len(rows) == 0 {
			return games, err
		}
		for i := range rows {
			err := s.verifyGame(ctx, &rows[i])
			if errors.Is(err, database.ErrOutage) {
				return games, err
			}
			if err != nil && !s.wasDeleted(ctx, rows[i].ID) {
				wrong(err)
			}
		}
		games, after = games+len(rows), rows[len(rows)-1].ID
	}
	return games, ctx.Err()
}

func (s *Store) wasDeleted(ctx context.Context, key int64) bool {
	_, err := s.GameByKey(ctx, key)
	return errors.Is(err, errNoGame)
}

func (s *Store) verifyGame(ctx context.Context, row *gameRow) error {
	game, err := row.game()
	if err != nil {
		return err
	}
	log, err := s.readEvents(ctx, game.ID, 0, game.Version)
	if err != nil {
		return err
	}
	if err := s.compare(ctx, row, game, log); err != nil {
		return fmt.Errorf("game %s: %w", game.ID, err)
	}
	return nil
}

func (s *Store) compare(ctx context.Context, row *gameRow, game *Game, log []domain.Event) error {
	replayed, err := domain.Audit(log, game.Seed.Dice(game.ID), func(i int, want *domain.Event) error {
		if want.Version != log[i].Version || !reflect.DeepEqual(storeEvent(*want), storeEvent(log[i])) {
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
	want, err := rowOf(game.with(replayed))
	if err != nil {
		return err
	}
	snapshot, err := encodeGame(&game.Game) // as this release would write it
	if err != nil {
		return err
	}
	if !bytes.Equal(want.Snapshot, snapshot) {
		return errors.New("the snapshot is not what its log gives")
	}
	if game.Rules.Dice == domain.ServerDice && game.SeedHash != game.Seed.Hash() {
		return errors.New("the seed does not have the hash that was published")
	}
	want.Snapshot, want.IdleSince = row.Snapshot, row.IdleSince // the one is checked, and the other lags by design
	want.ImportKey = row.ImportKey                              // which is no part of the log
	want.Tail, want.TailEvents = row.Tail, row.TailEvents       // which are part of the log that was replayed
	if !reflect.DeepEqual(want, *row) {
		return errors.New("the search columns do not match the snapshot")
	}
	if _, err := game.tailEvents(); err != nil {
		return err
	}
	if err := s.compareCheckpoints(ctx, row.ID, log); err != nil {
		return err
	}
	var ahead int64
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		beforeTail := db.Model(&gameRow{}).Select("version - tail_events").Where("id = ?", row.ID)
		return db.Model(&moveRow{}).Where("game = ? AND version > (?)", row.ID, beforeTail).Count(&ahead).Error
	})
	if err == nil && ahead > 0 {
		return errors.New("the log goes on past the snapshot")
	}
	return err
}

func (s *Store) compareCheckpoints(ctx context.Context, key int64, log []domain.Event) error {
	wanted, err := checkpointsOf(key, domain.Game{}, log)
	if err != nil {
		return err
	}
	for _, want := range wanted {
		stored, err := s.checkpointAt(ctx, log[0].GameID, want.Version)
		if errors.Is(err, database.ErrOutage) {
			return err
		}
		snapshot, _ := encodeGame(&stored) // one that is missing or damaged is the zero Game, which differs
		if !bytes.Equal(snapshot, want.Snapshot) {
			return fmt.Errorf("the checkpoint at event %d is not what its log gives", want.Version)
		}
	}
	return nil
}
