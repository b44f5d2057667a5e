package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
)

// settlesRatings reports whether the step is the one that finishes a game which moves ratings.
func (step *Step) settlesRatings() bool {
	before, after := step.States()
	return after != nil && after.MovesRatings() && (before == nil || !before.Status.Over())
}

// projectRatings moves the ratings in the transaction that finishes a rated game.
func projectRatings(t *transaction) error {
	bands := bandChanges{}
	for _, step := range t.steps {
		if !step.settlesRatings() {
			continue
		}
		if err := t.settleRatings(&step.After.Game, bands); err != nil {
			return err
		}
	}
	return bands.save(t.tx)
}

func (t *transaction) settleRatings(game *domain.Game, bands bandChanges) error {
	players := each(game.Seats, func(seat domain.Seat) *accountRow { return t.accounts[seat.AccountID] })
	winner := players[game.Winners[0]]
	loserRows := slices.DeleteFunc(players, func(player *accountRow) bool { return player == winner })

	losers := make([]domain.Loser, len(loserRows))
	for i, row := range loserRows {
		gamesToday, err := countMeeting(t.tx, game.UpdatedAt, winner.ID, row.ID)
		if err != nil {
			return err
		}
		losers[i] = domain.Loser{Rating: row.rating(), GamesToday: gamesToday}
	}

	newWinner, newLosers := domain.SettleRatings(winner.rating(), losers)

	change := ratingChangeRow{GameID: game.ID, WinnerID: winner.ID, CreatedAt: game.UpdatedAt.UTC()}
	rows, ratings := slices.Concat(loserRows, []*accountRow{winner}), slices.Concat(newLosers, []domain.Rating{newWinner})
	for i, row := range rows {
		if ratings[i].Games == row.RatedGames {
			continue // the game did not count for this account
		}
		if err := t.store.saveRating(t.tx, row, ratings[i], change, bands); err != nil {
			return err
		}
	}
	return nil
}

// countMeeting adds one to the rated games that two accounts have finished on a day, and gives the new number.
func countMeeting(tx *gorm.DB, at time.Time, one, other int64) (games int, err error) {
	err = tx.Raw(`INSERT INTO rivalries (day, low, high, games) VALUES (?, ?, ?, 1)
		ON CONFLICT (day, low, high) DO UPDATE SET games = rivalries.games + 1 RETURNING games`,
		DayOf(at), min(one, other), max(one, other)).Scan(&games).Error
	return games, err
}

func (row *accountRow) rating() domain.Rating {
	return domain.Rating{Points: row.Rating, Games: row.RatedGames, Wins: row.RatedWins}
}

// saveRating gives an account a new rating, and notes the change.
func (s *core) saveRating(tx *gorm.DB, row *accountRow, rating domain.Rating, change ratingChangeRow, bands bandChanges) error {
	change.PlayerID, change.ID = row.ID, s.nextKey()
	change.Points, change.Rating = rating.Points-row.Rating, rating.Points

	// The row is changed too, since another game of the same transaction may need it.
	bands.count(row, -1)
	row.Rating, row.RatedGames, row.RatedWins = rating.Points, rating.Games, rating.Wins
	bands.count(row, 1)

	err := tx.Model(row).Select("rating", "rated_games", "rated_wins").Updates(row).Error
	if err != nil || row.State != accountActive { // a deleted account has no history
		return err
	}
	return tx.Create(&change).Error
}

// ratingChangeRow is what one rated game did to one account. All that a loser lost
// went to the winner, so the losers' rows say from whom an account's gains came.
type ratingChangeRow struct {
	PlayerID int64 `gorm:"primaryKey;autoIncrement:false"`
	ID       int64 `gorm:"primaryKey;autoIncrement:false"`
	GameID   string
	WinnerID int64
	// Points is below 0 for a loser, and Rating is what the change led to.
	Points, Rating float64
	// IsVoid marks a loss that has been given back, and IsRefund the two changes that did so.
	IsVoid, IsRefund bool
	CreatedAt        time.Time
}

// RatingChanges gives a page of an account's rating history, newest first, with the cursor of the next page if there is one.
func (s Results) RatingChanges(ctx context.Context, accountID, cursor string, limit int) ([]domain.RatingChange, string, error) {
	page := pageOfKeys{column: "id", cursor: cursor, limit: limit}
	changes, next, err := readPage(ctx, s.core, page, func(c ratingChangeRow) int64 { return c.ID },
		func(db *gorm.DB) *gorm.DB { return db.Where("player_id = ?", keyOf(accountID)) })
	return each(changes, func(c ratingChangeRow) domain.RatingChange {
		return domain.RatingChange{
			GameID: c.GameID, Points: c.Points, Rating: c.Rating, Won: c.WinnerID == c.PlayerID,
			IsRefund: c.IsRefund, CreatedAt: c.CreatedAt.UTC(),
		}
	}), next, err
}

func (ratingChangeRow) TableName() string { return "rating_changes" }

// refundsAtOnce is how many losses one transaction gives back.
const refundsAtOnce = 32

// VoidWins gives an account's opponents back the points that they lost to it, and takes those from it.
// Each loss is given back once, so it may be called again after a failure.
func (s Moderation) VoidWins(ctx context.Context, accountID string) error {
	dbwait.Renew(ctx)
	return Retry(func() error {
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
}

func (s *core) refund(tx *gorm.DB, winnerKey int64, losses []ratingChangeRow) error {
	keys := append(each(losses, func(loss ratingChangeRow) int64 { return loss.PlayerID }), winnerKey)
	rows, err := lockAccountRows(tx, keys...)
	if err != nil {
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
