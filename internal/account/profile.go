package account

import (
	"context"

	"example.com/pig/internal/repo"
)

type (
	// Rating is an account's place on the leaderboard.
	Rating = repo.Rating
	// RatingChange is what one rated game did to one account.
	RatingChange = repo.RatingChange
)

// Profile is what anyone may know of an account.
type Profile struct {
	Player
	// Rating is nil until it has finished a rated game.
	Rating *Rating
}

// inUse finds an account that has not been deleted.
func (a *Accounts) inUse(ctx context.Context, id string) (Player, error) {
	stored, err := a.store.Player(ctx, id)
	if err != nil {
		return Player{}, err
	}
	if stored == nil || stored.Deleted {
		return Player{}, repo.ErrNoPlayer
	}
	return Player{ID: id, Name: stored.Name}, nil
}

// Profile gives an account's name, rating and rank.
func (a *Accounts) Profile(ctx context.Context, id string) (Profile, error) {
	player, err := a.inUse(ctx, id)
	if err != nil {
		return Profile{}, err
	}
	rating, err := a.store.RatingOf(ctx, id)
	return Profile{Player: player, Rating: rating}, err
}

// RatingChanges gives a page of an account's rating history, newest first, and the cursor of the next.
func (a *Accounts) RatingChanges(ctx context.Context, id, cursor string, limit int) ([]RatingChange, string, error) {
	if _, err := a.inUse(ctx, id); err != nil {
		return nil, "", err
	}
	return a.store.RatingChanges(ctx, id, cursor, limit)
}

// Leaderboard gives a page of the rated accounts, highest first, and the cursor of the next.
func (a *Accounts) Leaderboard(ctx context.Context, cursor string, limit int) ([]Rating, string, error) {
	return a.store.Leaderboard(ctx, cursor, limit)
}
