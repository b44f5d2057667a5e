package repo

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// insertImported fails with [ErrStale] if another request has just imported one of the games.
func insertImported(tx *gorm.DB, rows []gameRow) error {
	if len(rows) == 0 {
		return nil
	}
	return mustAffect(tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&rows), len(rows), ErrStale)
}

// GamesByImportKey finds the games that were stored with some keys.
func (s *Store) GamesByImportKey(ctx context.Context, keys []int64) (map[int64]*Game, error) {
	byKey := map[int64]*Game{}
	return byKey, s.findGames(ctx, func(db *gorm.DB) *gorm.DB {
		return db.Select(gameColumns+", import_key").Where("import_key IS NOT NULL AND ?", s.db.In("import_key", keys))
	}, func(row *gameRow, game *Game) { byKey[*row.ImportKey] = game })
}

// GamesByID finds those of some games that exist.
func (s *Store) GamesByID(ctx context.Context, ids []string) (map[string]*Game, error) {
	byID := map[string]*Game{}
	if len(ids) == 0 {
		return byID, nil
	}
	return byID, s.findGames(ctx, func(db *gorm.DB) *gorm.DB {
		return db.Select(gameColumns).Where("?", s.db.In("id", each(ids, keyOf)))
	}, func(_ *gameRow, game *Game) { byID[game.ID] = game })
}

// FirstGamesByExternalID finds, for each of some external ids, the oldest game with it that an account hosts or sits in.
func (s *Store) FirstGamesByExternalID(ctx context.Context, accountID string, externalIDs []string) (map[string]*Game, error) {
	byID := map[string]*Game{}
	if len(externalIDs) == 0 {
		return byID, nil
	}
	return byID, s.findGames(ctx, func(db *gorm.DB) *gorm.DB {
		oldest := db.Table("games AS same").Select("MIN(same.id)").Where("same.external_id IN ?", externalIDs).
			Where("EXISTS (SELECT 1 FROM members WHERE player = ? AND game = same.id AND status <> ?)", keyOf(accountID), invited).
			Group("same.external_id")
		return db.Select(gameColumns).Where("id IN (?)", oldest)
	}, func(_ *gameRow, game *Game) { byID[game.ExternalID] = game })
}

func (s *Store) findGames(ctx context.Context, query func(*gorm.DB) *gorm.DB, visit func(*gameRow, *Game)) error {
	var rows []gameRow
	if err := s.db.Read(ctx, func(db *gorm.DB) error { return query(db).Find(&rows).Error }); err != nil {
		return err
	}
	for i := range rows {
		game, err := s.gameOf(ctx, &rows[i])
		if err != nil {
			return err
		}
		visit(&rows[i], game)
	}
	return nil
}

// CountUnfinished counts an account's games that wait or are in play.
func (s *Store) CountUnfinished(ctx context.Context, accountID string) (games int, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) (err error) {
		games, err = countUnfinished(db, accountID)
		return err
	})
	return games, err
}

// Began gives the moment at which a request with a key was first sent, which is now unless this is a repeat. It
// stores the key's receipt at once, for a request that is many transactions. The key may be nil.
func (s *Store) Began(ctx context.Context, key *Key) (Moment, error) {
	now := s.NewID()
	return Once(ctx, s, key,
		func() (Moment, error) {
			return Moment(keyOf(now)), s.Save(ctx, &Change{Receipt: key.Receipt(now, 0, 0)})
		},
		func(first Outcome) (Moment, error) { return Moment(first.SubjectKey), nil })
}

// Moment is a place in the order in which ids are made.
type Moment int64

// IsBefore reports whether an id was made after the moment.
func (m Moment) IsBefore(id string) bool { return int64(m) < keyOf(id) }
