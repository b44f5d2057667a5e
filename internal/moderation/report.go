package moderation

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Report stores a report with its ReporterID, AccountID, GameID and
// Reason, unless the reporter has an open one that says the same.
func (m *Moderation) Report(ctx context.Context, report domain.Report, key *domain.IdempotencyKey) (_ domain.Report, err error) {
	report.Reason, err = domain.CheckReport(report.ReporterID, report.AccountID, report.Reason)
	if err != nil {
		return domain.Report{}, err
	}
	add := func() (domain.Report, error) {
		if report.GameID != "" {
			if _, err := m.store.Games.Get(ctx, report.GameID); err != nil {
				return domain.Report{}, err
			}
		}
		return m.store.Moderation.AddReport(ctx, report, key)
	}
	repeat := func(first repo.Outcome) (domain.Report, error) {
		return m.store.Moderation.ReportByKey(ctx, first.SubjectKey)
	}
	return repo.Once(ctx, m.store.Moderation, key, add, repeat)
}

// ReportsBy gives a page of the reports that an account has made, oldest first, and the cursor of the next.
func (m *Moderation) ReportsBy(ctx context.Context, reporterID, cursor string, limit int) ([]domain.Report, string, error) {
	return m.store.Moderation.ReportsBy(ctx, reporterID, cursor, limit)
}

// Reports gives a page of everyone's reports, newest first, and the cursor of the next. An empty status means any.
func (m *Moderation) Reports(ctx context.Context, status, cursor string, limit int) ([]domain.Report, string, error) {
	return m.store.Moderation.Reports(ctx, status, cursor, limit)
}

// ChangeReport gives a report a status, and a new note unless that is nil.
func (m *Moderation) ChangeReport(ctx context.Context, id, status string, note *string) (domain.Report, error) {
	return m.store.Moderation.ChangeReport(ctx, id, status, note)
}
