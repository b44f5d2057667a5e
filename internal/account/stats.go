package account

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Record adds up someone's finished games.
type Record repo.Totals

// BustRate is the share of turns lost to the dice.
func (r Record) BustRate() float64 { return float64(r.Busts) / float64(max(1, r.Turns)) }

// AverageTurn is the points banked for each turn, busts included.
func (r Record) AverageTurn() float64 { return float64(r.Points) / float64(max(1, r.Turns)) }

func (r *Record) add(more repo.Totals) {
	r.Games += more.Games
	r.Wins += more.Wins
	r.Score += more.Score
	r.Turns += more.Turns
	r.Busts += more.Busts
	r.Points += more.Points
	r.BestTurn = max(r.BestTurn, more.BestTurn)
	r.LongestRun = max(r.LongestRun, more.LongestRun)
}

// Stats are an account's own figures.
type Stats struct {
	Player
	Record
	// Rating is nil until it has finished a rated game.
	Rating *float64
}

// Stats adds up the finished games in which an account had a seat of its own.
func (a *Accounts) Stats(ctx context.Context, id string) (Stats, error) {
	player, err := a.store.Player(ctx, id)
	if err != nil {
		return Stats{}, err
	}
	if player == nil || player.Deleted {
		return Stats{}, domain.Refuse(domain.NotFound, "There is no such player.")
	}
	totals, err := a.store.TotalsOf(ctx, id)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{Player: Player{ID: id, Name: player.Name}, Record: Record(totals)}
	rating, err := a.store.RatingOf(ctx, id)
	if rating != nil {
		stats.Rating = &rating.Rating
	}
	return stats, err
}

// Leaderboard gives the best rated accounts, highest first.
func (a *Accounts) Leaderboard(ctx context.Context, limit int) ([]repo.Rating, error) {
	return a.store.Leaderboard(ctx, limit)
}
