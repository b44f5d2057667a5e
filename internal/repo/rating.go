package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

type rivalryRow struct {
	Day, Low, High int64
	Games          int
}

func (rivalryRow) TableName() string { return "rivalries" }

func dayOf(t time.Time) int64 { return t.Unix() / int64(24*time.Hour/time.Second) }

// storeRatings moves points from each loser of a rated game to its winner, in the transaction that finishes it.
func storeRatings(tx *gorm.DB, game *domain.Game) error {
	var players []playerRow
	keys := each(game.Seats, func(seat domain.Seat) int64 { return keyOf(seat.AccountID) })
	if err := tx.Clauses(forUpdate()).Where("id IN ?", keys).Order("id").Find(&players).Error; err != nil {
		return err
	}
	winner := &players[slices.IndexFunc(players, func(p playerRow) bool { return p.ID == keys[game.Winners[0]] })]
	before := winner.Rating
	var counted []*playerRow
	for i := range players {
		loser := &players[i]
		if loser == winner {
			continue
		}
		var today int
		if err := tx.Raw(`INSERT INTO rivalries (day, low, high, games) VALUES (?, ?, ?, 1)
			ON CONFLICT (day, low, high) DO UPDATE SET games = rivalries.games + 1 RETURNING games`,
			dayOf(game.UpdatedAt), min(winner.ID, loser.ID), max(winner.ID, loser.ID)).Scan(&today).Error; err != nil {
			return err
		}
		if today <= domain.RatedGamesADay {
			gain := domain.RatingGain(before, loser.Rating, len(players))
			winner.Rating, loser.Rating = winner.Rating+gain, loser.Rating-gain
			counted = append(counted, loser)
		}
	}
	if len(counted) == 0 {
		return nil
	}
	winner.RatedWins++
	for _, player := range append(counted, winner) {
		player.RatedGames++
		if err := tx.Model(player).Select("rating", "rated_games", "rated_wins").Updates(player).Error; err != nil {
			return err
		}
	}
	return nil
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
	err = s.read(ctx, func(db *gorm.DB) error { return rated(db).Order("rating DESC, id").Limit(limit).Scan(&ratings).Error })
	return ratings, err
}

// RatingOf gives an account's rating, or nil if it has finished no rated game.
func (s *Store) RatingOf(ctx context.Context, accountID string) (*Rating, error) {
	var ratings []Rating
	err := s.read(ctx, func(db *gorm.DB) error { return rated(db).Where("id = ?", keyOf(accountID)).Scan(&ratings).Error })
	if len(ratings) == 0 {
		return nil, err
	}
	return &ratings[0], err
}
