package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// settlesRatings reports whether the step is the one that finishes a game which moves ratings.
func (step *Step) settlesRatings() bool {
	before, after := step.States()
	return after != nil && after.MovesRatings() && (before == nil || !before.Status.Over())
}

// projectRatings moves the ratings in the transaction that finishes a rated game.
func projectRatings(t *transaction) error {
	bands := bandChanges{}
	for _, step := range t.steps {
		if !step.settlesRatings() {
			continue
		}
		if err := t.settleRatings(&step.After.Game, bands); err != nil {
			return err
		}
	}
	return bands.save(t.tx)
}

// settleRatings also gives the game its Settlement, which only the transaction can know.
func (t *transaction) settleRatings(game *domain.Game, bands bandChanges) error {
	players := each(game.Seats, func(seat domain.Seat) *accountRow { return t.accounts[seat.AccountID] })
	winner := players[game.Winners[0]]
	transfers, err := transfersOf(t.tx, game, winner, slices.DeleteFunc(slices.Clone(players), winner.is))
	if err != nil {
		return err
	}
	if err := insert(t.tx, transfers); err != nil {
		return err
	}

	game.Settlement = &domain.Settlement{Changes: map[string]domain.Points{}, Counted: len(transfers) > 0}
	change := ratingChangeRow{GameID: game.ID, WinnerID: winner.ID, CreatedAt: game.UpdatedAt.UTC()}
	for _, player := range players {
		gain, counted := gainOf(player.ID, transfers)
		game.Settlement.Changes[player.PublicID] = gain
		if !counted {
			continue
		}
		rating, err := ratingAfterGame(t.tx, player, gain, player == winner)
		if err != nil {
			return err
		}
		if err := t.store.saveRating(t.tx, player, rating, change, bands); err != nil {
			return err
		}
	}
	return saveSettlement(t.tx, keyOf(game.ID), game.Settlement)
}

func (row *accountRow) is(other *accountRow) bool { return row == other }

func saveSettlement(tx *gorm.DB, game int64, settlement *domain.Settlement) error {
	data, err := stored.EncodeSettlement(settlement)
	if err != nil {
		return err
	}
	return tx.Model(&gameRow{ID: game}).Update("settlement", data).Error
}

// ratingAfterGame counts a game whose transfers have been stored.
func ratingAfterGame(tx *gorm.DB, player *accountRow, gain domain.Points, won bool) (domain.Rating, error) {
	rating := player.rating()
	rating.Points += gain
	rating.Games++
	if won {
		rating.Wins++
	}
	if !rating.MayBecomeEstablished() {
		return rating, nil
	}
	experience, err := experienceOf(tx, player.ID)
	rating.Established = experience.Establishes()
	return rating, err
}

// countMeeting adds one to the rated games that two accounts have finished on a day, and gives the new number.
func countMeeting(tx *gorm.DB, at time.Time, one, other int64) (games int, err error) {
	err = tx.Raw(`INSERT INTO rivalries (day, low, high, games) VALUES (?, ?, ?, 1)
		ON CONFLICT (day, low, high) DO UPDATE SET games = rivalries.games + 1 RETURNING games`,
		DayOf(at), min(one, other), max(one, other)).Scan(&games).Error
	return games, err
}

// rating reads the points back exactly, since the column holds nothing but what [domain.Points.Float] gave.
func (row *accountRow) rating() domain.Rating {
	return domain.Rating{
		Points: domain.PointsOf(row.Rating), Games: row.RatedGames, Wins: row.RatedWins, Established: row.Established,
	}
}

// saveRating gives an account a new rating, and notes the change.
func (s *core) saveRating(tx *gorm.DB, row *accountRow, rating domain.Rating, change ratingChangeRow, bands bandChanges) error {
	change.PlayerID, change.ID = row.ID, s.nextKey()
	change.Points, change.Rating = (rating.Points - row.rating().Points).Float(), rating.Points.Float()

	// The row is changed too, since another game of the same transaction may need it.
	bands.count(row, -1)
	row.Rating, row.RatedGames, row.RatedWins, row.Established = change.Rating, rating.Games, rating.Wins, rating.Established
	bands.count(row, 1)

	err := tx.Model(row).Select("rating", "rated_games", "rated_wins", "established").Updates(row).Error
	if err != nil || row.State != accountActive { // a deleted account has no history
		return err
	}
	return tx.Create(&change).Error
}

// ratingChangeRow is a line of an account's rating history.
type ratingChangeRow struct {
	PlayerID int64 `gorm:"primaryKey;autoIncrement:false"`
	ID       int64 `gorm:"primaryKey;autoIncrement:false"`
	GameID   string
	WinnerID int64
	// Points is below 0 for a loser, and Rating is what the change led to.
	Points, Rating float64
	// IsRefund marks the two changes that give a loss back.
	IsRefund  bool
	CreatedAt time.Time
}

// RatingChanges gives a page of an account's rating history, newest first, with the cursor of the next page if there is one.
func (s Results) RatingChanges(ctx context.Context, accountID, cursor string, limit int) ([]domain.RatingChange, string, error) {
	page := pageOfKeys{column: "id", cursor: cursor, limit: limit}
	changes, next, err := readPage(ctx, s.core, page, func(c ratingChangeRow) int64 { return c.ID },
		func(db *gorm.DB) *gorm.DB { return db.Where("player_id = ?", keyOf(accountID)) })
	return each(changes, func(c ratingChangeRow) domain.RatingChange {
		return domain.RatingChange{
			GameID: c.GameID, Points: c.Points, Rating: c.Rating, Won: c.WinnerID == c.PlayerID,
			IsRefund: c.IsRefund, CreatedAt: c.CreatedAt.UTC(),
		}
	}), next, err
}

func (ratingChangeRow) TableName() string { return "rating_changes" }
