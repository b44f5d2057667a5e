package repo

import (
	"log/slog"
	"strings"

	"gorm.io/gorm"
)

// convertReceipts packs the stored keys as [packKey] does. There may be millions, so the database does it, in its own words.
func convertReceipts(tx *gorm.DB, log *slog.Logger) error {
	log.Info("converting idempotency keys")
	statement := "UPDATE receipts SET token = unhex(? || CAST(token AS TEXT), '-') WHERE CAST(token AS TEXT) GLOB ?"
	start, end := "", ""
	if tx.Name() == "postgres" {
		statement = "UPDATE receipts SET token = decode(? || replace(encode(token, 'escape'), '-', ''), 'hex') WHERE encode(token, 'escape') ~ ?"
		start, end = "^", "$"
	}
	// A key with no letters is both, and the first takes it.
	for _, kind := range []struct{ mark, digit string }{{"00", "[0123456789abcdef]"}, {"01", "[0123456789ABCDEF]"}} {
		pattern := strings.ReplaceAll("xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "x", kind.digit)
		if err := tx.Exec(statement, kind.mark, start+pattern+end).Error; err != nil {
			return err
		}
	}
	return nil
}
