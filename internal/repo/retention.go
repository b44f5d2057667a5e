package repo

import (
	"context"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

const (
	// unusedAtOnce is how many accounts are looked at in one query, and removedAtOnce how many go in one transaction.
	unusedAtOnce  = 256
	removedAtOnce = 8
)

// hasNothingLeft picks the accounts that nothing which is kept has need of. Deleted ones that still have a row are among them.
const hasNothingLeft = `rated_games = 0 AND banned_at IS NULL AND state <> 'leaving'
	AND NOT EXISTS (SELECT 1 FROM former_players WHERE former_players.id = players.id)
	AND NOT EXISTS (SELECT 1 FROM participants WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM leagues WHERE owner_id = players.id)
	AND NOT EXISTS (SELECT 1 FROM keepers WHERE player_id = players.id)
	AND NOT EXISTS (SELECT 1 FROM webhooks WHERE owner = players.id)
	AND NOT EXISTS (SELECT 1 FROM reports WHERE player_id = players.id AND status || '' = 'open')
	AND NOT EXISTS (SELECT 1 FROM reports WHERE reporter_id = players.id AND status || '' = 'open')`

// RemoveUnused removes the accounts that have not been used since a time and have nothing left.
// It works in small transactions, and calls rest after each with the time that it took.
func (s Accounts) RemoveUnused(ctx context.Context, since time.Time, rest func(worked time.Duration)) (removed int, err error) {
	type place struct{ LastSeenDay, ID int64 }
	for after := (place{}); ctx.Err() == nil; {
		var unused []struct {
			Place       place `gorm:"embedded"`
			IsRemovable bool
		}
		err := s.db.Read(ctx, func(db *gorm.DB) error {
			return db.Model(&accountRow{}).Select("last_seen_day, id, ("+hasNothingLeft+") AS is_removable").
				Where("(last_seen_day, id) > (?, ?) AND last_seen_day < ?", after.LastSeenDay, after.ID, DayOf(since)).
				Order("last_seen_day, id").Limit(unusedAtOnce).Scan(&unused).Error
		})
		if err != nil || len(unused) == 0 {
			return removed, err
		}
		var keys []int64
		for _, row := range unused {
			after = row.Place
			if row.IsRemovable {
				keys = append(keys, row.Place.ID)
			}
		}
		for len(keys) > 0 && ctx.Err() == nil {
			began, chunk := time.Now(), keys[:min(len(keys), removedAtOnce)]
			count, err := s.removeAccounts(ctx, chunk, since)
			if err != nil {
				return removed, err
			}
			removed, keys = removed+count, keys[len(chunk):]
			rest(time.Since(began))
		}
	}
	return removed, ctx.Err()
}

func (s *core) removeAccounts(ctx context.Context, keys []int64, since time.Time) (removed int, err error) {
	for _, key := range keys {
		endWrite := s.accounts.beginWrite(key)
		defer endWrite()
	}
	defer s.wakeOutbox()
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		// The verdict is reached again, in a statement that begins once the rows are locked.
		if _, err := lockAccountRows(tx, keys...); err != nil {
			return err
		}
		var rows []accountRow
		if err := tx.Where("id IN ? AND last_seen_day + 0 < ?", keys, DayOf(since)).Where(hasNothingLeft).Find(&rows).Error; err != nil {
			return err
		}
		today := playerDay{Day: DayOf(s.now())}
		removed = 0
		for _, row := range rows {
			more, err := s.cleanUp(tx, anAccount, row.ID)
			if err != nil {
				return err
			}
			moreOfOthers, err := s.cleanUp(tx, aFormerAccount, row.ID)
			if err != nil {
				return err
			}
			if more || moreOfOthers {
				continue // the next pass goes on with it
			}
			if err := tx.Delete(&row).Error; err != nil { // and its tokens with it
				return err
			}
			removed++
			if row.State != accountActive {
				continue // its deletion has been counted, and told of
			}
			today.Deleted++
			if err := s.notify(tx, domain.AccountWasDeleted, row.PublicID); err != nil {
				return err
			}
		}
		return today.add(tx)
	})
	return removed, err
}
