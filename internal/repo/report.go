package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Report is one account's complaint about another, kept for the operator.
type Report struct {
	ID         int64 `gorm:"autoIncrement:false"`
	PublicID   string
	ReporterID int64
	PlayerID   int64
	// AccountID is the public id of the account that is reported. It is filled in on reading.
	AccountID string `gorm:"->"`
	GameID    string
	Reason    string
	Status    string
	CreatedAt time.Time
}

const reportOpen = "open"

// ErrNoPlayer refuses a request about an account that is not there, or is deleted.
var ErrNoPlayer = domain.Refuse(domain.NotFound, "There is no such player.")

func reportsBy(db *gorm.DB, reporterID string) *gorm.DB {
	return db.Model(&Report{}).Select("reports.*, players.public_id AS account_id").
		Joins("JOIN players ON players.id = player_id").Where("reporter_id = ?", keyOf(reporterID))
}

// AddReport stores a report with its AccountID, GameID and Reason. If the reporter has an open one about that account, it gives that instead.
func (s *Store) AddReport(ctx context.Context, reporterID string, report Report, key *Key) (Report, error) {
	report.PublicID = s.NewID()
	report.ID, report.Status = keyOf(report.PublicID), reportOpen
	report.ReporterID, report.PlayerID = keyOf(reporterID), keyOf(report.AccountID)
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := lockParties(tx, reporterID, report.AccountID); err != nil {
			return err
		}
		var open []Report
		if err := reportsBy(tx, reporterID).Where("status = ?", reportOpen).Find(&open).Error; err != nil {
			return err
		}
		earlier := slices.IndexFunc(open, func(other Report) bool { return other.PlayerID == report.PlayerID })
		if earlier >= 0 {
			report = open[earlier]
			return s.saveReceipts(tx, key.Receipt(report.PublicID, 0, 0))
		}
		if err := domain.CheckReportQuota(len(open)); err != nil {
			return err
		}
		if err := s.saveReceipts(tx, key.Receipt(report.PublicID, 0, 0)); err != nil {
			return err
		}
		return tx.Create(&report).Error
	})
	return report, err
}

// lockParties locks both accounts of a report, so that neither's deletion can miss it.
func lockParties(tx *gorm.DB, reporterID, reportedID string) error {
	var active []string
	err := tx.Model(&playerRow{}).Clauses(forUpdate()).
		Where("id IN ? AND state = ?", []int64{keyOf(reporterID), keyOf(reportedID)}, playerActive).
		Order("id").Pluck("public_id", &active).Error
	switch {
	case err != nil:
		return err
	case !slices.Contains(active, reporterID):
		return errAccountGone
	case !slices.Contains(active, reportedID):
		return ErrNoPlayer
	default:
		return nil
	}
}

// ReportsBy gives an account's reports that have a key above after, oldest first.
func (s *Store) ReportsBy(ctx context.Context, reporterID string, after int64, limit int) (reports []Report, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return reportsBy(db, reporterID).Where("reports.id > ?", after).Order("reports.id").Limit(limit).Find(&reports).Error
	})
	return reports, err
}
