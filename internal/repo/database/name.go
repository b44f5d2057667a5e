package database

import (
	"errors"
	"regexp"
	"strings"
)

var (
	// keyValues matches PostgreSQL's other way to name a database: host=db user=pig.
	keyValues = regexp.MustCompile(`(^|\s)(host|port|dbname|user|password|service|sslmode)\s*=`)
	// withPassword matches user:password@host, with or without a scheme, and password=... in any spelling.
	withPassword = regexp.MustCompile(`^[^/\\]+:[^\\]*@|://.*:.*@|(?i:password|pwd)\s*=`)
)

var errNotAName = errors.New("give the path of a SQLite file, a postgres:// URL (without jdbc:), or host=... dbname=... settings")

// IsPostgres reports whether a database setting names PostgreSQL rather than a file.
func IsPostgres(name string) bool {
	return strings.HasPrefix(name, "postgres://") || strings.HasPrefix(name, "postgresql://") || keyValues.MatchString(name)
}

// MayHoldPassword reports whether a text looks like a way to connect that has a password, and so must not be shown.
func MayHoldPassword(text string) bool { return withPassword.MatchString(text) }

// IsFile reports whether a database setting can be a path, and is not some way to connect.
func IsFile(name string) bool {
	isURL := strings.Contains(name, "://") || strings.HasPrefix(name, "jdbc:")
	return !isURL && !IsPostgres(name) && !MayHoldPassword(name) && name != ":memory:"
}

// shownName gives a file's name for a message, after a space. Anything else is left out, since it may hold a password.
func shownName(name string) string {
	if !IsFile(name) {
		return ""
	}
	return " " + name
}
