package domain

import "math"

// Elo's system, as the leaderboard uses it.
const (
	FirstRating = 1500.0
	// RatedGamesADay is how many games between the same two accounts count in
	// one day (UTC), so that a friend cannot be farmed for points.
	RatedGamesADay = 3

	ratingStake = 32.0
	ratingScale = 400.0
)

// RatingGain gives the points that pass from one loser to the winner of a rated
// game with so many seats. The stake is shared out, so that a win at a big table
// is worth no more than one at a small table.
func RatingGain(winner, loser float64, seats int) float64 {
	expected := 1 / (1 + math.Pow(10, (loser-winner)/ratingScale))
	return ratingStake / float64(seats-1) * (1 - expected)
}
