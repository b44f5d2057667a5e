package repo

import (
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// rivalryRow counts the rated games that two accounts (Low < High) have finished on a day.
type rivalryRow struct {
	Day, Low, High int64
	Games          int
}

func (rivalryRow) TableName() string { return "rivalries" }

func dayOf(t time.Time) int64 { return t.Unix() / int64(24*time.Hour/time.Second) }

// settlesRatings reports whether the step is the one that finishes a game which moves ratings.
func (step *Step) settlesRatings() bool {
	before, after := step.states()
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
	players := each(game.Seats, func(seat domain.Seat) *playerRow { return t.accounts[seat.AccountID] })
	winner := players[game.Winners[0]]
	loserRows := slices.DeleteFunc(players, func(player *playerRow) bool { return player == winner })

	losers := make([]domain.Loser, len(loserRows))
	for i, row := range loserRows {
		gamesToday, err := countMeeting(t.tx, game.UpdatedAt, winner.ID, row.ID)
		if err != nil {
			return err
		}
		losers[i] = domain.Loser{Rating: row.rating(), GamesToday: gamesToday}
	}

	newWinner, newLosers := domain.SettleRatings(winner.rating(), losers)

	change := RatingChange{GameID: game.ID, WinnerID: winner.ID, CreatedAt: game.UpdatedAt.UTC()}
	for i, row := range loserRows {
		if err := t.saveRating(row, newLosers[i], change, bands); err != nil {
			return err
		}
	}
	return t.saveRating(winner, newWinner, change, bands)
}

// countMeeting adds one to the rated games that two accounts have finished on a day, and gives the new number.
func countMeeting(tx *gorm.DB, at time.Time, one, other int64) (games int, err error) {
	err = tx.Raw(`INSERT INTO rivalries (day, low, high, games) VALUES (?, ?, ?, 1)
		ON CONFLICT (day, low, high) DO UPDATE SET games = rivalries.games + 1 RETURNING games`,
		dayOf(at), min(one, other), max(one, other)).Scan(&games).Error
	return games, err
}

func (row *playerRow) rating() domain.Rating {
	return domain.Rating{Points: row.Rating, Games: row.RatedGames, Wins: row.RatedWins}
}

// saveRating gives an account its rating after a game, and notes the change. It skips one for whom the game did not count.
func (t *transaction) saveRating(row *playerRow, rating domain.Rating, change RatingChange, bands bandChanges) error {
	if rating.Games == row.RatedGames {
		return nil
	}
	change.PlayerID, change.ID = row.ID, t.store.nextKey()
	change.Points, change.Rating = rating.Points-row.Rating, rating.Points

	// The row is changed too, since another game of the same transaction may need it.
	bands.count(row, -1)
	row.Rating, row.RatedGames, row.RatedWins = rating.Points, rating.Games, rating.Wins
	bands.count(row, 1)

	err := t.tx.Model(row).Select("rating", "rated_games", "rated_wins").Updates(row).Error
	if err != nil || row.State != playerActive { // a deleted account has no history
		return err
	}
	return t.tx.Create(&change).Error
}

// RatingChange is what one rated game did to one account. All that a loser lost
// went to the winner, so the losers' rows say from whom an account's gains came.
type RatingChange struct {
	PlayerID int64 `gorm:"primaryKey;autoIncrement:false"`
	ID       int64 `gorm:"primaryKey;autoIncrement:false"`
	GameID   string
	WinnerID int64
	// Points is below 0 for a loser, and Rating is what the change led to.
	Points, Rating float64
	CreatedAt      time.Time
}

// RatingChanges gives a page of an account's rating history, newest first, with the cursor of the next page if there is one.
func (s *Store) RatingChanges(ctx context.Context, accountID, cursor string, limit int) (changes []RatingChange, next string, err error) {
	const cursorBase = 36
	before := int64(math.MaxInt64)
	if cursor != "" {
		before, err = strconv.ParseInt(cursor, cursorBase, 64)
		if err != nil || before <= 0 {
			return nil, "", errCursor
		}
	}
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Where("player_id = ? AND id < ?", keyOf(accountID), before).Order("id DESC").Limit(limit + 1).Find(&changes).Error
	})
	if len(changes) > limit {
		changes = changes[:limit]
		next = strconv.FormatInt(changes[limit-1].ID, cursorBase)
	}
	return changes, next, err
}
