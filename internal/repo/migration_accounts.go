package repo

import (
	"crypto/sha256"
	"log/slog"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"
)

// convertTokens gives each token a row. Schema 1 kept an account's hashes in
// one blob: the token in use, and then its unused replacements, oldest first.
func convertTokens(tx *gorm.DB, log *slog.Logger) error {
	type player struct {
		ID     int64
		Tokens []byte
	}
	type token struct {
		ID         string
		PlayerID   int64
		Hash       []byte
		ReplacesID *string
		CreatedAt  time.Time
	}
	err := convertInPages(tx.Table("players"), log, "accounts' tokens", func(players []player) error {
		var rows []token
		for _, player := range players {
			var inUse *string
			key := player.ID // the microsecond at which the account was made
			for hash := range slices.Chunk(player.Tokens, sha256.Size) {
				row := token{
					ID: newID(key), PlayerID: player.ID, Hash: hash, ReplacesID: inUse,
					CreatedAt: time.UnixMicro(player.ID).UTC().Truncate(time.Millisecond),
				}
				rows = append(rows, row)
				key++
				if inUse == nil {
					inUse = &row.ID
				}
			}
		}
		return insert(tx.Table("tokens"), rows)
	})
	if err != nil {
		return err
	}
	return tx.Exec("ALTER TABLE players DROP COLUMN tokens").Error
}

// convertPlayers lets the operator find every account. Nobody knows when they were last used, so that is taken to be yesterday.
func convertPlayers(tx *gorm.DB, log *slog.Logger) error {
	type player struct {
		ID             int64
		PublicID, Name string
	}
	err := convertInPages(tx.Table("players").Where("state = 'active'"), log, "accounts for searching", func(players []player) error {
		var terms []searchTerm
		for _, row := range players {
			terms = append(terms, searchTermsOf(row.ID, row.PublicID, row.Name)...)
		}
		return insert(tx, terms)
	})
	if err != nil {
		return err
	}
	if err := tx.Exec("UPDATE players SET last_seen_day = ?", DayOf(tx.NowFunc())-1).Error; err != nil {
		return err
	}
	return tx.Exec("CREATE INDEX players_by_last_use ON players (last_seen_day, id)").Error
}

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
