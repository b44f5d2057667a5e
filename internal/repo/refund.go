package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
)

// refundsAtOnce is how many losses one transaction gives back.
const refundsAtOnce = 32

// VoidWins gives an account's opponents back the points that they lost to it, and takes those from it.
// Each loss is given back once, so it may be called again after a failure.
func (s Moderation) VoidWins(ctx context.Context, accountID string) error {
	dbwait.Renew(ctx)
	err := Retry(func() error {
		return s.inChunks(ctx, func(tx *gorm.DB) (more bool, err error) {
			var losses []ratingChangeRow
			err = tx.Where("winner_id = ? AND player_id <> winner_id AND NOT is_void AND NOT is_refund", keyOf(accountID)).
				Limit(refundsAtOnce).Find(&losses).Error
			if err != nil || len(losses) == 0 {
				return false, err
			}
			return true, s.refund(tx, keyOf(accountID), losses)
		})
	})
	return err
}

func (s *core) refund(tx *gorm.DB, winnerKey int64, losses []ratingChangeRow) error {
	keys := append(each(losses, func(loss ratingChangeRow) int64 { return loss.PlayerID }), winnerKey)
	var rows []*accountRow
	// Instances that lock rows in the same order do not deadlock.
	if err := tx.Clauses(forUpdate()).Where("id IN ?", keys).Order("id").Find(&rows).Error; err != nil {
		return err
	}
	players, bands := map[int64]*accountRow{}, bandChanges{}
	for _, row := range rows {
		players[row.ID] = row
	}
	winner := players[winnerKey]
	for _, loss := range losses {
		// This fails if another request gave the loss back while this one waited for the locks.
		if err := mustAffect(tx.Model(&loss).Where("NOT is_void").Update("is_void", true), 1, ErrStale); err != nil {
			return err
		}
		loser := players[loss.PlayerID]
		winnerRating, loserRating := domain.Refund(winner.rating(), loser.rating(), -loss.Points)
		change := ratingChangeRow{GameID: loss.GameID, WinnerID: winnerKey, IsRefund: true}
		if err := s.saveRating(tx, loser, loserRating, change, bands); err != nil {
			return err
		}
		if err := s.saveRating(tx, winner, winnerRating, change, bands); err != nil {
			return err
		}
	}
	return bands.save(tx)
}
