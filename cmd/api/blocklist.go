package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pig/internal/domain"
)

// readBlocklist reads the file of words that no name may have. With no file every name is allowed.
func readBlocklist(path string) (domain.Blocklist, error) {
	if path == "" {
		return domain.Blocklist{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return domain.Blocklist{}, fmt.Errorf("PIG_NAME_BLOCKLIST: %w", err)
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil || strings.ContainsAny(text, "\uFFFD\x00") {
		return domain.Blocklist{}, fmt.Errorf("PIG_NAME_BLOCKLIST: %s is not UTF-8 text. Save it as UTF-8", path)
	}
	return domain.NewBlocklist(text), nil
}
