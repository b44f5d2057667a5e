//go:build !linux

package database

import "os"

// fileIdentity is empty if there is no such file. Only on Linux does it also tell a file from a copy.
func fileIdentity(path string) string {
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return "a file"
}
