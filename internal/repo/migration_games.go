package repo

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"
	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// oldGame is as much of a snapshot of format 1 as its migrations need. It has a shape
// of its own, so that they go on working whatever becomes of today's snapshots.
type oldGame struct {
	key       int64
	ID        string `cbor:"1,keyasint"`
	CreatedAt int64  `cbor:"3,keyasint"`
	Setup     struct {
		HostID string `cbor:"1,keyasint"`
		Rules  struct {
			Dice string `cbor:"4,keyasint"`
		} `cbor:"2,keyasint"`
		Seats []struct {
			Kind       string `cbor:"1,keyasint"`
			AccountID  string `cbor:"3,keyasint"`
			ExternalID string `cbor:"7,keyasint"`
		} `cbor:"3,keyasint"`
		PlayedAt *int64 `cbor:"7,keyasint"`
	} `cbor:"5,keyasint"`
}

// convertGames reads the games that meet a condition, a page at a time. One that is damaged is logged and left as it is.
func convertGames(tx *gorm.DB, log *slog.Logger, what, condition string, convert func([]oldGame) error) error {
	type row struct {
		ID    int64
		State []byte
	}
	return convertInPages(tx.Table("games").Where(condition), log, what, func(rows []row) error {
		var games []oldGame
		for _, row := range rows {
			game := oldGame{key: row.ID}
			if err := cbor.Unmarshal(row.State, &game); err != nil {
				log.Error("a game is damaged, so run verify", "key", row.ID, "error", err)
				continue
			}
			games = append(games, game)
		}
		return convert(games)
	})
}

// convertDuties notes the host of each game that is owed a timeout or a bot's move.
func convertDuties(tx *gorm.DB, log *slog.Logger) error {
	if err := tx.Exec("UPDATE games SET duty_host = 0 WHERE duty IS NOT NULL").Error; err != nil { // for any that is damaged
		return err
	}
	return convertGames(tx, log, "games with a clock or a bot", "duty IS NOT NULL", func(games []oldGame) error {
		for _, game := range games {
			if err := tx.Table("games").Where("id = ?", game.key).Update("duty_host", keyOf(game.Setup.HostID)).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

// convertCheckpoints replays the games that are long enough to have checkpoints.
func convertCheckpoints(tx *gorm.DB, log *slog.Logger) error {
	return convertGames(tx, log, "long games", fmt.Sprint("version >= ", checkpointEvery), func(games []oldGame) error {
		for _, game := range games {
			var moves [][]byte
			if err := tx.Table("moves").Where("game = ?", game.key).Order("version").Pluck("events", &moves).Error; err != nil {
				return err
			}
			events, err := stored.DecodeMoves(slices.Concat(moves...), game.ID, 1)
			if err != nil || len(events) == 0 || events[0].Type != domain.GameCreated {
				log.Error("a game is damaged, so run verify", "game", game.ID, "error", err)
				continue
			}
			rows, err := checkpointsOf(game.key, domain.Game{}, events)
			if err != nil {
				return err
			}
			if err := insert(tx, rows); err != nil {
				return err
			}
		}
		return nil
	})
}

// convertResults marks the results of the games that had server dice.
func convertResults(tx *gorm.DB, log *slog.Logger) error {
	return convertGames(tx, log, "finished games' results", "status = 'finished'", func(games []oldGame) error {
		games = slices.DeleteFunc(games, func(game oldGame) bool { return game.Setup.Rules.Dice != "server" })
		return tx.Table("results").Where("game IN ?", each(games, func(game oldGame) int64 { return game.key })).Update("dice", "server").Error
	})
}

// convertFeeds makes each seat that a rematch keeps an invitation, and puts every game in the feeds of its accounts.
func convertFeeds(tx *gorm.DB, log *slog.Logger) error {
	err := convertGames(tx, log, "waiting games", "status = 'waiting'", func(games []oldGame) error {
		for _, game := range games {
			for _, seat := range game.Setup.Seats {
				if seat.Kind != "open" || seat.AccountID == "" {
					continue
				}
				err := tx.Exec(`INSERT INTO members (player, game, status, only_bots, played_at) VALUES (?, ?, 'invited', FALSE, ?)
					ON CONFLICT DO NOTHING`, keyOf(seat.AccountID), game.key, *cmp.Or(game.Setup.PlayedAt, &game.CreatedAt)).Error
				if err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	log.Info("filling the accounts' feeds")
	return tx.Exec(`
		INSERT INTO feed_items (player, game, position)
		SELECT player, game, ROW_NUMBER() OVER (PARTITION BY player ORDER BY game) FROM members
		WHERE player IN (SELECT id FROM players WHERE state = 'active');

		INSERT INTO feed_heads (id, position) SELECT player, MAX(position) FROM feed_items GROUP BY player;
		CREATE INDEX feed_items_in_order ON feed_items (player, position);
		CREATE INDEX feed_items_removed ON feed_items (removed_at) WHERE removed_at IS NOT NULL;`).Error
}

// convertHistory keeps the number by which feeds' cursors knew of the last restore, so that they stay valid.
func convertHistory(tx *gorm.DB, _ *slog.Logger) error {
	var values [][]byte
	if err := tx.Table("facts").Where("name = 'epoch'").Pluck("value", &values).Error; err != nil || len(values) == 0 {
		return err
	}
	epoch := int64(binary.BigEndian.Uint32(values[0]))
	if err := tx.Exec("UPDATE history SET epoch = ?, reseeded_epoch = ?", epoch, epoch).Error; err != nil {
		return err
	}
	if err := tx.Exec("UPDATE games SET seed_epoch = ? WHERE status IN ('waiting', 'playing')", epoch).Error; err != nil {
		return err
	}
	return tx.Exec("DELETE FROM facts WHERE name = 'epoch'").Error
}

// convertNameKeys gives every result the key of its name.
func convertNameKeys(tx *gorm.DB, log *slog.Logger) error {
	const namesAtOnce = 2000
	type game struct{ ID int64 }
	finished := tx.Table("games").Select("id").Where("status = 'finished'")
	return convertInPages(finished, log, "finished games' names", func(games []game) error {
		first, last := games[0].ID, games[len(games)-1].ID
		var names []string
		if err := tx.Table("results").Where("game BETWEEN ? AND ?", first, last).Distinct().Pluck("name", &names).Error; err != nil {
			return err
		}
		for some := range slices.Chunk(names, namesAtOnce) {
			var values []any
			for _, name := range some {
				values = append(values, name, domain.NameKey(name))
			}
			pairs := strings.TrimSuffix(strings.Repeat("(?, ?),", len(some)), ",")
			err := tx.Exec("UPDATE results SET name_key = pairs.column2 FROM (VALUES "+pairs+") AS pairs "+
				"WHERE name = pairs.column1 AND game BETWEEN ? AND ?", append(values, first, last)...).Error
			if err != nil {
				return err
			}
		}
		return nil
	})
}
