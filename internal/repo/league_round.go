package repo

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

type leagueRoundRow struct {
	League    int64
	Number    int
	TableSize int
	IsClosed  bool
}

func (leagueRoundRow) TableName() string { return "league_rounds" }

func roundRow(db *gorm.DB, league int64, number int) *gorm.DB {
	return db.Model(&leagueRoundRow{}).Where("league = ? AND number = ?", league, number)
}

// countRounds counts each round that a change launches or deletes, unless the league has changed.
func countRounds(tx *gorm.DB, changes []*Change) error {
	for _, change := range changes {
		league := change.RoundOf
		if league == nil {
			continue
		}
		err := updateLeague(tx, league)
		switch {
		case err != nil:
		case change.DropsRound:
			err = roundRow(tx, keyOf(league.ID), league.Rounds+1).Delete(&leagueRoundRow{}).Error
		default:
			err = startRound(tx, league)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// startRound closes the round before first. So a table's keeper who reopens a game is either refused, or seen by the check.
func startRound(tx *gorm.DB, league *domain.League) error {
	key := keyOf(league.ID)
	if err := closeRound(tx, key, league.Rounds-1); err != nil {
		return err
	}
	if err := checkRoundsOver(tx, key); err != nil {
		return err
	}
	return tx.Create(&leagueRoundRow{League: key, Number: league.Rounds, TableSize: league.TableSize}).Error
}

// CheckRoundsOver refuses to go on while any round has tables in play.
func (s Leagues) CheckRoundsOver(ctx context.Context, leagueID string) error {
	return s.db.Read(ctx, func(db *gorm.DB) error { return checkRoundsOver(db, keyOf(leagueID)) })
}

func checkRoundsOver(db *gorm.DB, league int64) error {
	var earliest struct{ Round, InPlay int }
	err := db.Model(&leagueGameRow{}).Select("round, COUNT(*) AS in_play").Where("league = ? AND round > 0 AND NOT is_over", league).
		Group("round").Order("round").Limit(1).Scan(&earliest).Error
	if err != nil {
		return err
	}
	return domain.CheckRoundOver(earliest.Round, earliest.InPlay)
}

// CloseRound ends the codes of a round's tables, and their keepers' powers.
// It fails with [ErrStale] if the league has changed since it was loaded.
func (s Leagues) CloseRound(ctx context.Context, league *domain.League, number int) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := updateLeague(tx, league); err != nil {
			return err
		}
		return closeRound(tx, keyOf(league.ID), number)
	})
}

func closeRound(tx *gorm.DB, league int64, number int) error {
	if number == 0 {
		return nil
	}
	if err := roundRow(tx, league, number).Update("is_closed", true).Error; err != nil {
		return err
	}
	games := tx.Model(&leagueGameRow{}).Select("game").Where("league = ? AND round = ?", league, number)
	return tx.Model(&keeperCodeRow{}).Where("subject IN (?)", games).Update("closes_at", 0).Error
}

// projectTables sets when a table closes, as its game ends, and takes that back if the game is reopened in time.
// Nothing that happens later moves it, so a table that has closed stays so.
func projectTables(t *transaction) error {
	for _, step := range t.steps {
		before, after := step.States()
		if before == nil || after == nil || after.LeagueID == "" || before.Status.Over() == after.Status.Over() {
			continue
		}
		var closesAt *int64
		if after.Status.Over() {
			closesAt = new(stored.Millis(after.TableClosesAt()))
		}
		err := t.store.openCodes(t.tx).Where("subject = ?", step.key).Update("closes_at", closesAt).Error
		if err != nil {
			return err
		}
	}
	return nil
}

// openCodes picks the keepers' codes that have not ended.
func (s *core) openCodes(db *gorm.DB) *gorm.DB {
	return db.Model(&keeperCodeRow{}).Where("closes_at IS NULL OR closes_at > ?", stored.Millis(s.now()))
}

func (s *core) hasClosed(closesAt *int64) bool {
	return closesAt != nil && *closesAt <= stored.Millis(s.now())
}

// checkRoundOpen holds the row of a game's round, so that the bell cannot miss a code that is being made.
func checkRoundOpen(tx *gorm.DB, game *Game) error {
	var isClosed []bool
	err := roundRow(tx, keyOf(game.LeagueID), game.LeagueRound).Clauses(clause.Locking{Strength: clause.LockingStrengthShare}).
		Pluck("is_closed", &isClosed).Error
	if err == nil && len(isClosed) > 0 && isClosed[0] {
		return domain.ErrRoundClosed
	}
	return err
}
