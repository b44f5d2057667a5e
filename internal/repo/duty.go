package repo

import (
	"context"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Duty is what the referee owes a game. It is a column, so it outlives a crash.
type Duty int

// The duties. Their numbers are stored.
const (
	NoDuty Duty = iota
	// ClockDuty is to end a turn at its deadline.
	ClockDuty
	// BotDuty is to move for a bot that people are waiting for.
	BotDuty
	// BotsAloneDuty is to move for a bot in a game with nobody else left.
	BotsAloneDuty
)

// stalledAfter is how late a duty to people must be for its game to count as stalled.
const stalledAfter = 30 * time.Second

// DutyOf gives what the referee owes a game, and from when.
func DutyOf(game *domain.Game) (Duty, time.Time) {
	switch {
	case game.Status != domain.Playing:
		return NoDuty, time.Time{}
	case game.Seats[game.Turn.Seat].Kind == domain.BotSeat && game.BotsAlone():
		return BotsAloneDuty, game.UpdatedAt
	case game.Seats[game.Turn.Seat].Kind == domain.BotSeat:
		return BotDuty, game.UpdatedAt
	case game.Rules.MoveSeconds > 0:
		return ClockDuty, game.Turn.Deadline
	default:
		return NoDuty, time.Time{}
	}
}

// Due gives the games whose duty has come due, the longest overdue first.
func (s *Store) Due(ctx context.Context, duty Duty, limit int) ([]*Game, error) {
	return s.findGames(ctx, func(db *gorm.DB) *gorm.DB {
		return db.Where("duty = ? AND due_at <= ?", duty, millis(s.now())).Order("due_at").Limit(limit)
	})
}

func stalled(db *gorm.DB, now time.Time) *gorm.DB {
	return db.Where("duty IN ? AND due_at < ?", []Duty{ClockDuty, BotDuty}, millis(now.Add(-stalledAfter)))
}

// CanIdle reports whether a game could lie untouched for ever. One with a running clock ends by itself.
func CanIdle(game *domain.Game) bool {
	return game.Status == domain.Waiting || game.Status == domain.Playing && game.Rules.MoveSeconds == 0
}

// MaybeIdle gives games that may have had no event since a time. The caller
// ends each one or calls [Store.NotIdle], which spares every move an index write.
func (s *Store) MaybeIdle(ctx context.Context, since time.Time) ([]*Game, error) {
	return s.findGames(ctx, func(db *gorm.DB) *gorm.DB {
		return db.Where("idle_since < ?", millis(since)).Limit(batchSize)
	})
}

// NotIdle records the time of a game's last event.
func (s *Store) NotIdle(ctx context.Context, game *Game) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&gameRow{ID: keyOf(game.ID)}).Where("idle_since IS NOT NULL").Update("idle_since", millis(game.UpdatedAt)).Error
	})
}
