package repo

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"
)

// sweepChunk is the most rows that one statement deletes, so that moves get in between.
const sweepChunk = 500

// table names a table and the columns of its primary key.
type table struct{ name, key string }

var (
	rivalriesTable     = table{"rivalries", "day, low, high"}
	movesTable         = table{"moves", "game, version"}
	checkpointsTable   = table{"checkpoints", "game, version"}
	deliveriesTable    = table{"deliveries", "game, webhook, version"}
	blocksTable        = table{"blocks", "player_id, blocked_id"}
	seeksTable         = table{"seeks", "id"}
	feedItemsTable     = table{"feed_items", "player, game"}
	feedHeadsTable     = table{"feed_heads", "id"}
	linksTable         = table{"links", "hash"}
	recoveryCodesTable = table{"recovery_codes", "hash"}
	identitiesTable    = table{"identities", "issuer, subject"}
	reportsTable       = table{"reports", "id"}
	searchTermsTable   = table{"search_terms", "term, player_id"}
	ratingChangesTable = table{"rating_changes", "player_id, id"}
	queuesTable        = table{"queues", "webhook, game"}
	keepersTable       = table{"keepers", "subject, player_id"}
	leagueGamesTable   = table{"league_games", "league, game"}
	leagueSeatsTable   = table{"league_seats", "league, member, game"}
)

// deleteChunk deletes up to sweepChunk rows that meet a condition, and reports whether there may be more.
func (t table) deleteChunk(tx *gorm.DB, condition string, value any) (more bool, err error) {
	statement := fmt.Sprintf("DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT %[4]d)",
		t.name, t.key, condition, sweepChunk)
	result := tx.Exec(statement, value)
	return result.RowsAffected == sweepChunk, result.Error
}

// Sweep deletes the rows that have expired, and what is left of deleted games, webhooks and accounts. It works in small transactions.
func (s *Store) Sweep(ctx context.Context) error {
	now := s.now()
	for _, old := range []struct {
		table     table
		condition string
		before    any
	}{
		{deliveriesTable, "stored_at < ?", millis(now.Add(-DeliveryLifetime))},
		{linksTable, "expires_at <= ?", now.UTC()},
		{rivalriesTable, "day < ?", dayOf(now) - 1},
		// A seek's key is the microsecond at which it was made. It outlives the receipt that names it.
		{seeksTable, "id < ?", now.Add(-KeyLifetime - time.Hour).UnixMicro()},
		// Cursors count in whole days.
		{feedItemsTable, "removed_at < ?", millis(now.Add(-FeedLifetime).AddDate(0, 0, -2))},
	} {
		err := s.inChunks(ctx, func(tx *gorm.DB) (bool, error) { return old.table.deleteChunk(tx, old.condition, old.before) })
		if err != nil {
			return err
		}
	}
	for _, remains := range []remains{remainsOfGames(), remainsOfLeagues(), remainsOfWebhooks(), remainsOfPlayers()} {
		if err := s.sweepRemains(ctx, remains); err != nil {
			return err
		}
	}
	return s.sweepReceipts(ctx)
}

// inChunks runs one transaction after another, for as long as each says that there is more to do.
func (s *Store) inChunks(ctx context.Context, chunk func(tx *gorm.DB) (more bool, err error)) error {
	for more := true; more; {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.db.Write(ctx, func(tx *gorm.DB) (err error) {
			more, err = chunk(tx)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
