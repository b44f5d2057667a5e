package domain

import (
	"strings"
	"unicode/utf8"
)

// Limits on reports.
const (
	MaxReasonLength = 1000
	MaxOpenReports  = 100
)

// CheckReport checks one account's report about another, and gives its reason trimmed. A reason may have several lines.
func CheckReport(reporterID, reportedID, reason string) (string, error) {
	var wrong faults
	if reporterID == reportedID {
		wrong.add("/player_id", "You cannot report yourself.")
	}
	if !strings.ContainsFunc(reason, isVisible) {
		wrong.add("/reason", "Say what is wrong.")
		return "", wrong.err()
	}
	reason = wrong.checkNote("/reason", reason)
	return reason, wrong.err()
}

// CleanNote trims and checks what the operator writes about a report or an account. It may be empty, or have several lines.
func CleanNote(field, note string) (string, error) {
	var wrong faults
	note = wrong.checkNote(field, note)
	return note, wrong.err()
}

func (f *faults) checkNote(field, note string) string {
	note = strings.TrimSpace(note)
	oneLine := strings.NewReplacer("\r", " ", "\n", " ", "\t", " ").Replace(note)
	if hasControl(oneLine) || utf8.RuneCountInString(note) > MaxReasonLength {
		f.add(field, "A %s has at most %d characters, and no control characters but tabs and line breaks.", strings.TrimPrefix(field, "/"), MaxReasonLength)
	}
	return note
}

// CheckReportQuota refuses one more report to an account that has so many open.
func CheckReportQuota(open int) error {
	if open >= MaxOpenReports {
		return Refuse(QuotaReached, "You have %d reports that nobody has looked at yet, which is the limit.", MaxOpenReports)
	}
	return nil
}
