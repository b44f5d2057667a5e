package account

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Report is one account's complaint about another.
type Report = repo.Report

// Report stores a report with its AccountID, GameID and Reason, unless the reporter has an open one about that account.
func (a *Accounts) Report(ctx context.Context, reporterID string, report Report, key *repo.Key) (Report, error) {
	reason, err := domain.CheckReport(reporterID, report.AccountID, report.Reason)
	if err != nil {
		return Report{}, err
	}
	report.Reason = reason
	add := func() (Report, error) {
		if report.GameID != "" {
			if _, err := a.store.Game(ctx, report.GameID); err != nil {
				return Report{}, err
			}
		}
		return a.store.AddReport(ctx, reporterID, report, key)
	}
	repeat := func(first repo.Outcome) (Report, error) {
		reports, err := a.store.ReportsBy(ctx, reporterID, first.SubjectKey-1, 1)
		if err != nil {
			return Report{}, err
		}
		if len(reports) == 0 || !first.IsAbout(reports[0].PublicID) {
			return Report{}, repo.ErrNoPlayer // the report went with the account
		}
		return reports[0], nil
	}
	return repo.Once(ctx, a.store, key, add, repeat)
}

// ReportsBy gives the reports that an account has made, from after the one with this key.
func (a *Accounts) ReportsBy(ctx context.Context, reporterID string, after int64, limit int) ([]Report, error) {
	return a.store.ReportsBy(ctx, reporterID, after, limit)
}

// ReportRecord is what the operator sees of a report.
type ReportRecord = repo.ReportRecord

// Reports gives a page of everyone's reports, newest first, and the cursor of the next. An empty status means any.
func (a *Accounts) Reports(ctx context.Context, status, cursor string, limit int) ([]ReportRecord, string, error) {
	return a.store.Reports(ctx, status, cursor, limit)
}

// ChangeReport gives a report a status, and a new note unless that is nil.
func (a *Accounts) ChangeReport(ctx context.Context, id, status string, note *string) (ReportRecord, error) {
	if note != nil {
		cleaned, err := domain.CleanNote("/note", *note)
		if err != nil {
			return ReportRecord{}, err
		}
		note = &cleaned
	}
	return a.store.ChangeReport(ctx, id, status, note)
}
