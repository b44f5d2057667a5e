package domain

import (
	"math"
	"slices"
	"time"
)

// Elo's system, as the leaderboard uses it.
const (
	FirstRating = 1500.0
	// RatedGamesADay is how many games between the same two accounts count in
	// one day (UTC), so that a friend cannot be farmed for points.
	RatedGamesADay = 3
	// provisionalGames is how many games it takes for a rating to mean much.
	provisionalGames = 10

	ratingStake = 32.0
	ratingScale = 400.0
)

// Rating is an account's record in the rated games that counted.
type Rating struct {
	Points      float64
	Games, Wins int
}

// IsProvisional reports whether a rating rests on few games.
func IsProvisional(games int) bool { return games < provisionalGames }

// Loser is an account that lost a rated game.
type Loser struct {
	Rating
	// GamesToday counts its rated games with the winner today, this one included.
	GamesToday int
}

// MovesRatings reports whether a game that has ended changes its players' ratings. One that
// resignations end before every side has finished a turn does not, or new accounts could hand out points.
func (g *Game) MovesRatings() bool {
	if !g.Rules.Rated || g.Status != Finished {
		return false
	}
	// Each side of a rated game is one seat.
	endedByResignations := len(g.resignedSeats()) == len(g.Seats)-1
	someoneHadNoTurn := slices.ContainsFunc(g.Tallies, func(tally Tally) bool { return tally.Turns == 0 })
	return !endedByResignations || !someoneHadNoTurn
}

// raisesStakes reports whether players who agreed to one set of rules must agree again to another.
func raisesStakes(agreed, now Rules) bool {
	return now.Rated && (!agreed.Rated || now.MoveSeconds < agreed.MoveSeconds)
}

// SettleRatings gives the ratings after a game, the losers' in the order given.
// Each loser passes points to the winner. The stake is shared out, so that a win
// at a big table is worth no more than one at a small table.
func SettleRatings(winner Rating, losers []Loser) (newWinner Rating, newLosers []Rating) {
	stake := ratingStake / float64(len(losers))
	newWinner = winner
	counted := false
	for _, loser := range losers {
		if loser.GamesToday <= RatedGamesADay {
			expected := 1 / (1 + math.Pow(10, (loser.Points-winner.Points)/ratingScale))
			gain := stake * (1 - expected)
			newWinner.Points += gain
			loser.Points -= gain
			loser.Games++
			counted = true
		}
		newLosers = append(newLosers, loser.Rating)
	}
	if counted {
		newWinner.Games++
		newWinner.Wins++
	}
	return newWinner, newLosers
}

// Refund gives a loser back the points that a win took. The game still counts as played.
func Refund(winner, loser Rating, points float64) (newWinner, newLoser Rating) {
	winner.Points -= points
	loser.Points += points
	return winner, loser
}

// Ranking is an account's place on the leaderboard.
type Ranking struct {
	AccountID string
	Name      string
	Rating    float64
	// Rank is one more than the number of accounts that have a higher rating.
	Rank        int
	Games, Wins int
}

// RatingChange is what one rated game did to one account.
type RatingChange struct {
	GameID string
	// Points is below 0 for a loser, and Rating is what the change led to.
	Points, Rating float64
	Won            bool
	// IsRefund marks the two changes that give a loss back.
	IsRefund  bool
	CreatedAt time.Time
}
