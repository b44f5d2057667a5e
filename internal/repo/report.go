package repo

import (
	"cmp"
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
	// Note is the operator's, and the reporter never sees it.
	Note     string
	ClosedAt *time.Time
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
	receipt := key.Receipt(report.PublicID, 0, 0)
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, receipt); err != nil {
			return err
		}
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
			return redirectReceipt(tx, key, report.ID)
		}
		if err := domain.CheckReportQuota(len(open)); err != nil {
			return err
		}
		return tx.Create(&report).Error
	})
	return report, err
}

// lockParties locks both accounts of a report or a block, so that neither's deletion can miss it.
func lockParties(tx *gorm.DB, reporterID, reportedID string) error {
	var active []string
	err := tx.Model(&accountRow{}).Clauses(forUpdate()).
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

// ReportRecord is a report with both of its accounts.
type ReportRecord struct {
	Report                                       `gorm:"embedded"`
	AccountName, ReporterAccountID, ReporterName string
}

func reportRecords(db *gorm.DB) *gorm.DB {
	return db.Model(&Report{}).
		Select(`reports.*, players.public_id AS account_id, players.name AS account_name,
			reporters.public_id AS reporter_account_id, reporters.name AS reporter_name`).
		Joins("JOIN players ON players.id = player_id").Joins("JOIN players AS reporters ON reporters.id = reporter_id")
}

// Reports gives a page of reports, newest first, with the cursor of the next page if there is one. An empty status means any.
func (s *Store) Reports(ctx context.Context, status, cursor string, limit int) (records []ReportRecord, next string, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		query, err := newestFirst(reportRecords(db), "reports.id", cursor)
		if err != nil {
			return err
		}
		return query.Where(&Report{Status: status}).Limit(limit + 1).Scan(&records).Error
	})
	records, next = cutPage(records, limit, func(last ReportRecord) string { return cursorOf(last.ID) })
	return records, next, err
}

var errNoReport = domain.Refuse(domain.NotFound, "There is no such report. It may have gone with one of its accounts.")

// ChangeReport gives a report a status, and a new note unless that is nil.
func (s *Store) ChangeReport(ctx context.Context, id, status string, note *string) (record ReportRecord, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := reportRecords(tx).Where("reports.id = ?", keyOf(id)).Scan(&record).Error; err != nil {
			return err
		}
		if record.ID == 0 || record.PublicID != id {
			return errNoReport
		}
		switch {
		case status == reportOpen:
			record.ClosedAt = nil
		case record.ClosedAt == nil:
			record.ClosedAt = new(tx.NowFunc())
		}
		record.Status, record.Note = status, *cmp.Or(note, &record.Note)
		return tx.Select("status", "note", "closed_at").Updates(&record.Report).Error
	})
	return record, err
}

// redirectReceipt has a receipt that this transaction stored name another report.
func redirectReceipt(tx *gorm.DB, key *Key, report int64) error {
	if key == nil {
		return nil
	}
	return tx.Model(&receiptRow{}).Where("token = ? AND player = ?", packKey(key.Text), keyOf(key.AccountID)).Update("subject", report).Error
}
