// Package browser has no code. Its tests play at the table in Chromium, against the real binary.
// They take minutes, so they run only with -tags browser.
package browser
