package repo

import (
	"cmp"
	"log/slog"
	"strings"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// convertForPads works out the keys of names afresh, and notes the seats that have external ids.
func convertForPads(tx *gorm.DB, log *slog.Logger) error {
	if err := convertNameKeys(tx, log); err != nil {
		return err
	}
	if err := convertSearchTerms(tx, log); err != nil {
		return err
	}
	return convertGames(tx, log, "seats' external ids", "TRUE", func(games []oldGame) error {
		var rows []map[string]any
		for _, game := range games {
			for i, seat := range game.Setup.Seats {
				if seat.ExternalID == "" {
					continue
				}
				player := int64(0)
				if seat.Kind == "player" {
					player = keyOf(seat.AccountID)
				}
				rows = append(rows, map[string]any{
					"host": keyOf(game.Setup.HostID), "external_id": seat.ExternalID,
					"game": game.key, "seat": i, "player": player,
				})
			}
		}
		return insert(tx.Table("seat_ids"), rows)
	})
}

// convertSearchTerms folds the terms by which accounts are found as names are now folded.
func convertSearchTerms(tx *gorm.DB, log *slog.Logger) error {
	type player struct{ ID int64 }
	type term struct {
		Term     []byte
		PlayerID int64
	}
	return convertInPages(tx.Table("players").Select("id"), log, "accounts' names", func(players []player) error {
		var terms []term
		err := tx.Table("search_terms").Where("player_id BETWEEN ? AND ?", players[0].ID, players[len(players)-1].ID).
			Find(&terms).Error
		for _, old := range terms {
			folded := domain.SearchKey(string(old.Term))
			if err != nil || folded == strings.TrimPrefix(string(old.Term), idMark) {
				continue
			}
			// The space before a question mark keeps GORM from taking the bytes for a list.
			err = cmp.Or(
				tx.Exec("DELETE FROM search_terms WHERE term = ? AND player_id = ?", old.Term, old.PlayerID).Error,
				tx.Exec("INSERT INTO search_terms (term, player_id) VALUES ( ?, ?) ON CONFLICT DO NOTHING",
					[]byte(folded), old.PlayerID).Error,
			)
		}
		return err
	})
}
