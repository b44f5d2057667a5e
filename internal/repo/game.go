package repo

import (
	"context"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Game is a stored game, with the secrets that its events do not hold. It may
// be shared through the cache, so nobody changes one.
type Game struct {
	domain.Game
	Seed     domain.Seed
	JoinCode string
	// recent are the last events of a cached game: those that its watchers are about to ask for.
	recent []domain.Event
}

type gameRow struct {
	ID         int64 `gorm:"autoIncrement:false"`
	Version    int
	Status     domain.Status
	Variant    string
	TurnPlayer *int64
	Duty       *Duty
	DueAt      *int64
	IdleSince  *int64
	JoinCode   *string
	ExternalID *string
	Seed       []byte
	Snapshot   []byte
}

func (gameRow) TableName() string { return "games" }

type moveRow struct {
	Game    int64
	Version int
	Events  []byte
}

func (moveRow) TableName() string { return "moves" }

var errNoGame = domain.Refuse(domain.NotFound, "There is no such game. It may have been deleted.")

// Game loads a game as it is now.
func (s *Store) Game(_ context.Context, id string) (*Game, error) {
	game, err := s.gameByKey(keyOf(id))
	if err == nil && game.ID != id {
		return nil, errNoGame
	}
	return game, err
}

func (s *Store) gameByKey(key int64) (*Game, error) {
	if game, ok := s.games.get(key); ok {
		return game, nil
	}
	// Only a commit fills the cache: a read that did could put back an older game.
	game, err := s.gameReads.start(key).wait()
	switch {
	case err != nil:
		return nil, err
	case game == nil:
		return nil, errNoGame
	case game.Version == 0:
		return nil, fmt.Errorf("the snapshot of game %d cannot be read: run verify", key)
	}
	return game, nil
}

func (s *Store) readGames(keys []int64) (map[int64]*Game, error) {
	var rows []gameRow
	err := s.read(context.Background(), func(db *gorm.DB) error {
		return db.Select(gameColumns).Where("id IN ?", keys).Find(&rows).Error
	})
	games := make(map[int64]*Game, len(rows))
	for i := range rows {
		game, damage := rows[i].game()
		if damage != nil {
			game = &Game{} // which gameByKey reports, so that one damaged row does not fail the others of its batch
		}
		games[rows[i].ID] = game
	}
	return games, err
}

// gameColumns are those that [gameRow.game] needs.
const gameColumns = "games.id, games.join_code, games.seed, games.snapshot"

func (row *gameRow) game() (*Game, error) {
	snapshot, err := decodeGame(row.Snapshot)
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", row.ID, err)
	}
	game := &Game{Game: snapshot}
	copy(game.Seed[:], row.Seed)
	if row.JoinCode != nil {
		game.JoinCode = *row.JoinCode
	}
	return game, nil
}

func rowOf(game *Game) (gameRow, error) {
	snapshot, err := encodeGame(&game.Game)
	row := gameRow{
		ID: keyOf(game.ID), Version: game.Version, Status: game.Status, Variant: game.Rules.Variant,
		JoinCode: orNull(game.JoinCode), ExternalID: orNull(game.ExternalID), Seed: game.Seed[:], Snapshot: snapshot,
	}
	if game.Status == domain.Playing {
		row.TurnPlayer = orNull(keyOf(game.Seats[game.Turn.Seat].AccountID))
	}
	if duty, at := DutyOf(&game.Game); duty != NoDuty {
		row.Duty, row.DueAt = &duty, new(millis(at))
	}
	if CanIdle(&game.Game) {
		row.IdleSince = new(millis(game.UpdatedAt))
	}
	return row, err
}

// GameIDByCode finds the game that has a join code.
func (s *Store) GameIDByCode(ctx context.Context, code string) (string, error) {
	games, err := s.findGames(ctx, func(db *gorm.DB) *gorm.DB { return db.Where("join_code = ?", code) })
	if err != nil {
		return "", err
	}
	if len(games) == 0 {
		return "", errNoGame
	}
	return games[0].ID, nil
}

func (s *Store) findGames(ctx context.Context, scope func(*gorm.DB) *gorm.DB) ([]*Game, error) {
	var rows []gameRow
	if err := s.read(ctx, func(db *gorm.DB) error { return scope(db.Select(gameColumns)).Find(&rows).Error }); err != nil {
		return nil, err
	}
	games := make([]*Game, len(rows))
	for i := range rows {
		var err error
		if games[i], err = rows[i].game(); err != nil {
			return nil, err
		}
	}
	return games, nil
}

// Events gives a game's events after one version and up to another, as far as
// the game that was loaded goes. Callers may share the result, so none changes it.
func (s *Store) Events(ctx context.Context, game *Game, after, upTo int) ([]domain.Event, error) {
	upTo = min(upTo, game.Version)
	if after >= upTo {
		return nil, nil
	}
	if first := game.Version - len(game.recent); after >= first {
		return slices.Clip(game.recent[after-first : upTo-first]), nil
	}
	// A move wakes all its watchers at once, and they all want the same events.
	events, err, _ := s.eventReads.Do(fmt.Sprint(game.ID, " ", after, upTo), func() (any, error) {
		return s.readEvents(ctx, game.ID, after, upTo)
	})
	shared, _ := events.([]domain.Event)
	if err == nil && len(shared) != upTo-after {
		return nil, errNoGame // deleted since it was loaded
	}
	return shared, err
}

func (s *Store) readEvents(ctx context.Context, id string, after, upTo int) ([]domain.Event, error) {
	var rows []moveRow
	key := keyOf(id)
	err := s.read(ctx, func(db *gorm.DB) error {
		return db.Raw(`SELECT version, events FROM moves WHERE game = ? AND version <= ?
			AND version >= (SELECT MAX(version) FROM moves WHERE game = ? AND version <= ?) ORDER BY version`,
			key, upTo, key, after+1).Scan(&rows).Error
	})
	if err != nil {
		return nil, err
	}
	events := make([]domain.Event, 0, len(rows))
	for _, row := range rows {
		move, err := decodeMove(row.Events, id, row.Version)
		if err != nil {
			return nil, fmt.Errorf("game %s, event %d: %w", id, row.Version, err)
		}
		events = append(events, slices.DeleteFunc(move, func(e domain.Event) bool { return e.Version <= after || e.Version > upTo })...)
	}
	return slices.Clip(events), nil
}

// DeleteGame removes a game and all that was derived from it, unless it has changed since it was loaded.
func (s *Store) DeleteGame(ctx context.Context, game *Game) error {
	key := keyOf(game.ID)
	s.games.remove(key)
	err := s.write(ctx, func(tx *gorm.DB) error {
		if err := mustAffect(tx.Where("id = ? AND version = ?", key, game.Version).Delete(&gameRow{}), 1, ErrStale); err != nil {
			return err
		}
		for _, table := range []any{&moveRow{}, &resultRow{}, &deliveryRow{}} {
			if err := tx.Where("game = ?", key).Delete(table).Error; err != nil {
				return err
			}
		}
		if err := deleteMembers(tx, &game.Game); err != nil {
			return err
		}
		counts := gameCounts{}
		counts.add(&game.Game, -1)
		return counts.store(tx)
	})
	if err == nil && s.Shared() {
		s.peers.tell(game.ID)
	}
	return err
}

// mustAffect turns a statement that touched fewer rows than it was meant to into an error.
func mustAffect(result *gorm.DB, rows int, otherwise error) error {
	if result.Error == nil && result.RowsAffected != int64(rows) {
		return otherwise
	}
	return result.Error
}
