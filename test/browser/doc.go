// Package browser has no code. Its tests play at the table in Chromium, against the real binary.
package browser
