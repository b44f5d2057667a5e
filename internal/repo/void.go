package repo

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
)

// Voiding picks the transfers that a remedy gives back: one game's, or an account's wins, its losses or both.
type Voiding struct {
	GameID            string
	WinnerID, LoserID string
	// Key may go with GameID.
	Key *domain.IdempotencyKey
	// FeedChanged is called for each account whose feed has a game that is now marked.
	FeedChanged func(accountID string)
}

// Void gives points back to those who lost them, and marks each game that then has none left to give. Each
// transfer is given back once, so it may be called again after a failure. The games still count as played.
func (s Moderation) Void(ctx context.Context, voiding Voiding) (voided domain.Voided, err error) {
	dbwait.Renew(ctx)
	games := map[int64]bool{}
	for {
		chunk, err := RetryOnConflict(func() (chunk voidedChunk, err error) {
			err = s.writeOnce(ctx, voiding.Key, voiding.GameID, func(tx *gorm.DB) (err error) {
				chunk, err = s.voidChunk(tx, voiding)
				return err
			})
			return chunk, err
		})
		if err != nil {
			return voided, err
		}
		for _, account := range chunk.told {
			voiding.FeedChanged(account)
		}
		for _, t := range chunk.transfers {
			games[t.Game] = true
			voided = domain.Voided{Games: len(games), Points: voided.Points + t.Points}
		}
		if len(chunk.transfers) == 0 || voiding.GameID != "" {
			return voided, nil
		}
	}
}

// voidedChunk is what one transaction has given back, and the accounts whose feeds it has changed.
type voidedChunk struct {
	transfers []transfer
	told      []string
}

func (s *core) voidChunk(tx *gorm.DB, voiding Voiding) (chunk voidedChunk, err error) {
	const transfersAtOnce = 32
	picked := tx.Where("NOT is_void")
	var games []int64
	if voiding.GameID != "" { // which is one transaction, and is marked even if it moved nothing
		games = append(games, keyOf(voiding.GameID))
		picked = picked.Where("game = ?", keyOf(voiding.GameID))
	} else {
		picked = picked.Where("winner_id = ? OR loser_id = ?", keyOf(voiding.WinnerID), keyOf(voiding.LoserID)).
			Limit(transfersAtOnce)
	}
	if err := picked.Find(&chunk.transfers).Error; err != nil {
		return chunk, err
	}
	games = append(games, each(chunk.transfers, func(t transfer) int64 { return t.Game })...)
	if len(games) == 0 {
		return chunk, nil
	}

	var rows []gameRow
	if err := tx.Clauses(forUpdate()).Where("id IN ?", games).Order("id").Find(&rows).Error; err != nil {
		return chunk, err
	}
	if err := s.refund(tx, chunk.transfers); err != nil {
		return chunk, err
	}
	chunk.told, err = s.markVoided(tx, rows)
	return chunk, err
}

func (s *core) refund(tx *gorm.DB, transfers []transfer) error {
	var keys []int64
	for _, t := range transfers {
		keys = append(keys, t.WinnerID, t.LoserID)
	}
	rows, err := lockAccountRows(tx, keys...)
	if err != nil {
		return err
	}
	bands := bandChanges{}
	for _, t := range transfers {
		// This fails if another request gave the points back while this one waited for the locks.
		if err := mustAffect(tx.Model(&t).Where("NOT is_void").Update("is_void", true), 1, ErrStale); err != nil {
			return err
		}
		change := ratingChangeRow{GameID: t.GameID, WinnerID: t.WinnerID, IsRefund: true}
		for _, row := range rows {
			gain, _ := gainOf(row.ID, []transfer{t})
			if gain == 0 {
				continue
			}
			rating := row.rating()
			rating.Points -= gain
			if err := s.saveRating(tx, row, rating, change, bands); err != nil {
				return err
			}
		}
	}
	return bands.save(tx)
}

// markVoided marks those of some locked games whose transfers are all void, and brings them to their accounts' feeds.
func (s *core) markVoided(tx *gorm.DB, rows []gameRow) (told []string, err error) {
	var items []feedItem
	for _, row := range rows {
		var standing int64
		if err := tx.Model(&transfer{}).Where("game = ? AND NOT is_void", row.ID).Count(&standing).Error; err != nil {
			return nil, err
		}
		game, damage := row.game() // which must not keep the points from going back
		if standing > 0 || damage != nil || game.Settlement == nil || game.Settlement.Voided {
			continue
		}
		game.Settlement.Voided = true
		if err := saveSettlement(tx, row.ID, game.Settlement); err != nil {
			return nil, err
		}
		if err := activeKeepers(tx).Where("subject = ?", row.ID).Pluck("public_id", &game.Keepers).Error; err != nil {
			return nil, err
		}
		for _, account := range domain.FeedAudience(nil, &game.Game) {
			told, items = append(told, account), append(items, feedItem{Player: keyOf(account), Game: row.ID})
		}
	}
	slices.Sort(told)
	return slices.Compact(told), s.addToFeeds(tx, items)
}
