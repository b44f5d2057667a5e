package repo

import (
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// transfer is what one loser passed to the winner in a game that counted between them. No point moves in any other way.
type transfer struct {
	Game                                      int64 `gorm:"primaryKey;autoIncrement:false"`
	LoserID                                   int64 `gorm:"primaryKey;autoIncrement:false"`
	WinnerID                                  int64
	GameID                                    string
	Points                                    domain.Points
	LoserWasProvisional, WinnerWasProvisional bool
	// IsVoid marks one that has been given back.
	IsVoid bool
	MadeAt int64
}

// transfersOf has the domain judge a finished game, whose accounts are locked.
func transfersOf(tx *gorm.DB, game *domain.Game, winner *accountRow, loserRows []*accountRow) ([]transfer, error) {
	losers := make([]domain.Loser, len(loserRows))
	for i, row := range loserRows {
		gamesToday, err := countMeeting(tx, game.UpdatedAt, winner.ID, row.ID)
		if err != nil {
			return nil, err
		}
		losers[i] = domain.Loser{Rating: row.rating(), GamesToday: gamesToday}
	}
	gained, err := gainFromProvisional(tx, winner.ID, game.UpdatedAt.Add(-domain.ProvisionalPeriod))
	if err != nil {
		return nil, err
	}
	var transfers []transfer
	for i, loss := range domain.Losses(domain.Winner{Rating: winner.rating(), FromProvisional: gained}, losers) {
		if losers[i].Counts() {
			transfers = append(transfers, transfer{
				Game: keyOf(game.ID), GameID: game.ID, MadeAt: stored.Millis(game.UpdatedAt), Points: loss,
				LoserID: loserRows[i].ID, LoserWasProvisional: !losers[i].Established,
				WinnerID: winner.ID, WinnerWasProvisional: !winner.Established,
			})
		}
	}
	return transfers, nil
}

// gainOf adds up what some transfers bring an account, and reports whether it has a part in any.
func gainOf(player int64, transfers []transfer) (gain domain.Points, hasPart bool) {
	for _, t := range transfers {
		switch player {
		case t.WinnerID:
			gain, hasPart = gain+t.Points, true
		case t.LoserID:
			gain, hasPart = gain-t.Points, true
		}
	}
	return gain, hasPart
}

// dealingsOf selects an account's transfers since a time that are not void, each as that account sees it.
func dealingsOf(db *gorm.DB, player int64, since time.Time) *gorm.DB {
	return db.Table(`(SELECT loser_id AS opponent, loser_was_provisional AS was_provisional, points AS won, 0 AS lost, made_at
		FROM transfers WHERE winner_id = ? AND made_at > ? AND NOT is_void
		UNION ALL SELECT winner_id, winner_was_provisional, 0, points, made_at
		FROM transfers WHERE loser_id = ? AND made_at > ? AND NOT is_void) AS dealings`,
		player, stored.Millis(since), player, stored.Millis(since))
}

func gainFromProvisional(db *gorm.DB, player int64, since time.Time) (gain domain.Points, err error) {
	err = dealingsOf(db, player, since).Where("was_provisional").
		Select("CAST(COALESCE(SUM(won - lost), 0) AS BIGINT)").Scan(&gain).Error
	return gain, err
}

func experienceOf(db *gorm.DB, player int64) (experience domain.Experience, err error) {
	err = dealingsOf(db, player, time.Time{}).
		Select("COUNT(DISTINCT opponent) AS opponents, COUNT(DISTINCT made_at / 86400000) AS days").Scan(&experience).Error
	return experience, err
}

// pointSourcesOf lists the opponents from whom an account has gained the most.
func pointSourcesOf(db *gorm.DB, player int64) (sources []domain.PointSource, err error) {
	err = dealingsOf(db, player, time.Time{}).Joins("JOIN players ON players.id = opponent").
		Select(`public_id AS account_id, name, COUNT(*) AS games,
			CAST(SUM(won) AS BIGINT) AS won, CAST(SUM(lost) AS BIGINT) AS lost`).
		Group("public_id, name").Order("SUM(won - lost) DESC, games DESC, public_id").
		Limit(domain.MaxPointSources).Scan(&sources).Error
	return sources, err
}
