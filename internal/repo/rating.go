package repo

import (
	"context"
	"slices"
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
	for _, step := range t.steps {
		if !step.settlesRatings() {
			continue
		}
		if err := settleRatings(t.tx, &step.After.Game, t.accounts); err != nil {
			return err
		}
	}
	return nil
}

func settleRatings(tx *gorm.DB, game *domain.Game, accounts map[string]*playerRow) error {
	players := each(game.Seats, func(seat domain.Seat) *playerRow { return accounts[seat.AccountID] })
	winner := players[game.Winners[0]]
	loserRows := slices.DeleteFunc(players, func(player *playerRow) bool { return player == winner })

	losers := make([]domain.Loser, len(loserRows))
	for i, row := range loserRows {
		gamesToday, err := countMeeting(tx, game.UpdatedAt, winner.ID, row.ID)
		if err != nil {
			return err
		}
		losers[i] = domain.Loser{Rating: row.rating(), GamesToday: gamesToday}
	}

	newWinner, newLosers := domain.SettleRatings(winner.rating(), losers)

	for i, row := range loserRows {
		if err := row.saveRating(tx, newLosers[i]); err != nil {
			return err
		}
	}
	return winner.saveRating(tx, newWinner)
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

func (row *playerRow) saveRating(tx *gorm.DB, rating domain.Rating) error {
	// The row is changed too, since another game of the same transaction may need it.
	row.Rating, row.RatedGames, row.RatedWins = rating.Points, rating.Games, rating.Wins
	return tx.Model(row).Select("rating", "rated_games", "rated_wins").Updates(row).Error
}

// Rating is an account's place on the leaderboard.
type Rating struct {
	AccountID   string
	Name        string
	Rating      float64
	Games, Wins int
}

// rated repeats the condition of the index players_by_rating to the letter, so that the planner can use it.
func rated(db *gorm.DB) *gorm.DB {
	return db.Model(&playerRow{}).Select("public_id AS account_id, name, rating, rated_games AS games, rated_wins AS wins").
		Where("rated_games > 0 AND state = 'active'")
}

// Leaderboard gives the highest ratings.
func (s *Store) Leaderboard(ctx context.Context, limit int) (ratings []Rating, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error { return rated(db).Order("rating DESC, id").Limit(limit).Scan(&ratings).Error })
	return ratings, err
}

// RatingOf gives an account's rating, or nil if it has finished no rated game.
func (s *Store) RatingOf(ctx context.Context, accountID string) (*Rating, error) {
	var ratings []Rating
	err := s.db.Read(ctx, func(db *gorm.DB) error { return rated(db).Where("id = ?", keyOf(accountID)).Scan(&ratings).Error })
	if len(ratings) == 0 {
		return nil, err
	}
	return &ratings[0], err
}
