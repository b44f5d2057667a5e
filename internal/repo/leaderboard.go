package repo

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

// ratingBand counts the accounts on the leaderboard whose rating, rounded down, is Points.
// A rank is then a sum of some hundreds of bands and a count within one, and not a count of everyone above.
type ratingBand struct {
	Points  int64 `gorm:"primaryKey;autoIncrement:false"`
	Players int
}

// bandChanges gathers how many accounts each band gains in a transaction.
type bandChanges map[int64]int

// count adds an account to its band (1) or takes it out (-1), if it is on the leaderboard.
func (b bandChanges) count(player *accountRow, change int) {
	if player.RatedGames > 0 && player.State == accountActive && player.BannedAt == nil {
		b[int64(math.Floor(player.Rating))] += change
	}
}

// saveBand adds one account to its band (1) or takes it out (-1).
func (row *accountRow) saveBand(tx *gorm.DB, change int) error {
	bands := bandChanges{}
	bands.count(row, change)
	return bands.save(tx)
}

// save writes the bands in order, so that instances do not deadlock.
func (b bandChanges) save(tx *gorm.DB) error {
	if len(b) == 0 {
		return nil
	}
	rows := each(slices.Sorted(maps.Keys(b)), func(points int64) ratingBand { return ratingBand{Points: points, Players: b[points]} })
	return insert(tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "points"}},
		DoUpdates: clause.Assignments(map[string]any{"players": gorm.Expr("rating_bands.players + excluded.players")}),
	}), rows)
}

// isRated repeats the condition of the index players_by_rating to the letter, so that the planner can use it.
const isRated = "rated_games > 0 AND state = 'active' AND banned_at IS NULL"

func rated(db *gorm.DB) *gorm.DB {
	return db.Model(&accountRow{}).
		Select("public_id AS account_id, name, rating, rated_games AS games, rated_wins AS wins").Where(isRated)
}

func rankOf(db *gorm.DB, rating float64) (rank int, err error) {
	band := math.Floor(rating)
	err = db.Raw(`SELECT 1 + (SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) FROM rating_bands WHERE points > ?)
		+ (SELECT COUNT(*) FROM players WHERE `+isRated+` AND rating > ? AND rating < ?)`, int64(band), rating, band+1).Scan(&rank).Error
	return rank, err
}

// RatingOf gives an account's rating, or nil if it is not on the leaderboard.
func (s Results) RatingOf(ctx context.Context, accountID string) (*domain.Ranking, error) {
	var ratings []domain.Ranking
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		if err := rated(db).Where("id = ?", keyOf(accountID)).Scan(&ratings).Error; err != nil {
			return err
		}
		return fillRanks(db, ratings)
	})
	if len(ratings) == 0 {
		return nil, err
	}
	return &ratings[0], err
}

// leaderboardCursor holds the bits of the last rating on a page, and its account's key.
const leaderboardCursor = "%016x%016x"

// Leaderboard gives a page of the ratings, highest first, with the cursor of the next page if there is one.
func (s Results) Leaderboard(ctx context.Context, cursor string, limit int) (ratings []domain.Ranking, next string, err error) {
	below, afterKey := math.MaxFloat64, int64(0)
	if cursor != "" {
		var bits uint64
		_, err := fmt.Sscanf(cursor, leaderboardCursor, &bits, &afterKey)
		below = math.Float64frombits(bits)
		if err != nil || math.IsNaN(below) || cursor != fmt.Sprintf(leaderboardCursor, bits, afterKey) {
			return nil, "", domain.ErrBadCursor
		}
	}
	err = s.db.Read(ctx, func(db *gorm.DB) (err error) {
		ratings, err = ratingsAfter(db, below, afterKey, limit+1)
		if err != nil {
			return err
		}
		return fillRanks(db, ratings)
	})
	if len(ratings) > limit {
		ratings = ratings[:limit]
		last := ratings[limit-1]
		next = fmt.Sprintf(leaderboardCursor, math.Float64bits(last.Rating), keyOf(last.AccountID))
	}
	return ratings, next, err
}

// ratingsAfter reads the rest of a tie apart from the lower ratings, so that both queries begin at the right place in the index.
func ratingsAfter(db *gorm.DB, rating float64, key int64, limit int) ([]domain.Ranking, error) {
	var tied, lower []domain.Ranking
	err := rated(db).Where("rating = ? AND id > ?", rating, key).Order("rating DESC, id").Limit(limit).Scan(&tied).Error
	if err != nil || len(tied) == limit {
		return tied, err
	}
	err = rated(db).Where("rating < ?", rating).Order("rating DESC, id").Limit(limit - len(tied)).Scan(&lower).Error
	return append(tied, lower...), err
}

// fillRanks ranks a page. Its first tie may have begun on an earlier page, so the
// first two ratings are looked up. From the second on, a rank follows from its place.
func fillRanks(db *gorm.DB, page []domain.Ranking) (err error) {
	second := 0
	for i := range page {
		switch {
		case i > 0 && page[i].Rating == page[i-1].Rating:
			page[i].Rank = page[i-1].Rank
		case second > 0:
			page[i].Rank = page[second].Rank + i - second
		default:
			second = i
			page[i].Rank, err = rankOf(db, page[i].Rating)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
