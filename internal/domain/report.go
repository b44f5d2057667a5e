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
	reason = strings.TrimSpace(reason)
	oneLine := strings.NewReplacer("\r", " ", "\n", " ", "\t", " ").Replace(reason)
	switch {
	case !strings.ContainsFunc(reason, isVisible):
		wrong.add("/reason", "Say what is wrong.")
	case hasControl(oneLine) || utf8.RuneCountInString(reason) > MaxReasonLength:
		wrong.add("/reason", "A reason has at most %d characters, and no control characters but tabs and line breaks.", MaxReasonLength)
	}
	return reason, wrong.err()
}

// CheckReportQuota refuses one more report to an account that has so many open.
func CheckReportQuota(open int) error {
	if open >= MaxOpenReports {
		return Refuse(QuotaReached, "You have %d reports that nobody has looked at yet, which is the limit.", MaxOpenReports)
	}
	return nil
}
