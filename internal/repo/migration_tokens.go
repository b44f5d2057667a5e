package repo

import (
	"crypto/sha256"
	"log/slog"
	"slices"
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
