package account

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Profile is what anyone may know of an account.
type Profile struct {
	ID, Name string
	// Rating is nil until it has finished a rated game.
	Rating *domain.Ranking
}

// InUse finds an account that has not been deleted.
func (a *Accounts) InUse(ctx context.Context, id string) (Caller, error) {
	stored, err := a.store.Accounts.Get(ctx, id)
	if err != nil {
		return Caller{}, err
	}
	if stored.Deleted {
		return Caller{}, repo.ErrNoAccount
	}
	return Caller{ID: id, Name: stored.Name}, nil
}

// Profile gives an account's name, rating and rank.
func (a *Accounts) Profile(ctx context.Context, id string) (Profile, error) {
	player, err := a.InUse(ctx, id)
	if err != nil {
		return Profile{}, err
	}
	rating, err := a.store.Results.RatingOf(ctx, id)
	return Profile{ID: id, Name: player.Name, Rating: rating}, err
}

// RatingChanges gives a page of an account's rating history, newest first, and the cursor of the next.
func (a *Accounts) RatingChanges(ctx context.Context, id, cursor string, limit int) ([]domain.RatingChange, string, error) {
	if _, err := a.InUse(ctx, id); err != nil {
		return nil, "", err
	}
	return a.store.Results.RatingChanges(ctx, id, cursor, limit)
}

// Leaderboard gives a page of the rated accounts, the best first, and the cursor of the next.
// With no cursor it is the first page, or the one around an account if that is named.
func (a *Accounts) Leaderboard(ctx context.Context, aroundID, cursor string, limit int) ([]domain.Ranking, string, error) {
	if aroundID != "" && cursor == "" {
		return a.store.Results.LeaderboardAround(ctx, aroundID, limit)
	}
	return a.store.Results.Leaderboard(ctx, cursor, limit)
}

// Record adds up someone's finished games.
type Record repo.Totals

// BustRate is the share of turns lost to the dice.
func (r Record) BustRate() float64 { return float64(r.Busts) / float64(max(1, r.Turns)) }

// AverageTurn is the points banked for each turn, busts included.
func (r Record) AverageTurn() float64 { return float64(r.Points) / float64(max(1, r.Turns)) }

// Stats are an account's own figures.
type Stats struct {
	Profile
	Record
}

// Stats adds up the finished games in which an account had a seat of its own, with one kind of dice unless that is empty.
func (a *Accounts) Stats(ctx context.Context, id string, dice domain.DiceKind) (Stats, error) {
	profile, err := a.Profile(ctx, id)
	if err != nil {
		return Stats{}, err
	}
	totals, err := a.store.Results.TotalsOf(ctx, id, dice)
	return Stats{Profile: profile, Record: Record(totals)}, err
}
