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
