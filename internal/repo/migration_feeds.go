package repo

import (
	"log/slog"

	"gorm.io/gorm"
)

// convertFeeds makes each seat that a rematch keeps an invitation, and puts every game in the feeds of its accounts.
func convertFeeds(tx *gorm.DB, log *slog.Logger) error {
	type game struct {
		ID    int64
		State []byte
	}
	err := convertInPages(tx.Table("games").Where("status = 'waiting'"), log, "waiting games", func(games []game) error {
		for _, row := range games {
			snapshot, _ := decodeGame(row.State) // one that is damaged invites nobody
			for _, account := range snapshot.Invited() {
				err := tx.Exec(`INSERT INTO members (player, game, status, only_bots, played_at) VALUES (?, ?, 'invited', FALSE, ?)
					ON CONFLICT DO NOTHING`, keyOf(account), row.ID, snapshot.Played().UnixMilli()).Error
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
