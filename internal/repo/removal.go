package repo

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// removedGame is what feeds and webhooks say of a game that is gone. It is kept as long as a feed's removals are.
type removedGame struct {
	ID         int64 `gorm:"autoIncrement:false"`
	Reason     domain.RemovalReason
	ExternalID string
	// HiddenFrom lists the accounts that may not see the external id.
	HiddenFrom []string `gorm:"serializer:json"`
	RemovedAt  int64

	LeagueID                 string
	LeagueRound, LeagueTable int
}

// removedLongAgo allows two days more than a feed promises, since cursors count in whole days.
func removedLongAgo(now time.Time) clause.Expr {
	return gorm.Expr("removed_at < ?", stored.Millis(now.Add(-FeedLifetime).AddDate(0, 0, -2)))
}

// projectRemovals remembers each deleted game. It comes before the game's messages are removed: if one of
// those has yet to tell that its result has gone, the message of the deletion must.
func projectRemovals(t *transaction) error {
	var rows []removedGame
	for _, step := range t.steps {
		if step.After != nil {
			continue
		}
		game := step.Before
		rows = append(rows, removedGame{
			ID: step.key, Reason: cmp.Or(step.Removal, domain.Deleted), ExternalID: game.ExternalID,
			HiddenFrom: slices.DeleteFunc(append([]string{}, game.Strangers...), func(account string) bool {
				return !game.HidesTextFrom(account)
			}),
			LeagueID: game.LeagueID, LeagueRound: game.LeagueRound, LeagueTable: game.LeagueTable,
			RemovedAt: stored.Millis(t.store.now()),
		})
		err := t.tx.Raw("SELECT EXISTS (SELECT 1 FROM outbox WHERE game = ? AND spans LIKE ?)",
			step.key, "%"+string(domain.ResultChanged)+"%").Scan(&step.owesResult).Error
		if err != nil {
			return err
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return insert(t.tx.Clauses(clause.OnConflict{UpdateAll: true}), rows)
}

// Removals says why each of some games is no longer among an account's. Of a game
// that went longer ago than a feed remembers, or is damaged, it gives the zero value.
func (s *core) Removals(ctx context.Context, accountID string, ids []string) (map[string]domain.Removal, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	keys := s.db.In("id", each(ids, keyOf))
	// The games are read first, so that one which is deleted in between is found by the second query.
	present, err := find[[]gameRow](ctx, s, func(db *gorm.DB) *gorm.DB { return db.Select(gameColumns).Where(keys) })
	if err != nil {
		return nil, err
	}
	gone, err := find[[]removedGame](ctx, s, func(db *gorm.DB) *gorm.DB { return db.Where(keys) })
	byKey := map[int64]domain.Removal{}
	for i := range present {
		if game, err := present[i].game(); err == nil {
			byKey[present[i].ID] = game.LeftFor(accountID)
		}
	}
	for _, row := range gone {
		if slices.Contains(row.HiddenFrom, accountID) {
			row.ExternalID = ""
		}
		byKey[row.ID] = domain.Removal{
			Reason: row.Reason, ExternalID: row.ExternalID,
			LeagueID: row.LeagueID, LeagueRound: row.LeagueRound, LeagueTable: row.LeagueTable,
		}
	}
	removals := make(map[string]domain.Removal, len(ids))
	for _, id := range ids {
		removals[id] = byKey[keyOf(id)]
	}
	return removals, err
}
