package repo

import (
	"log/slog"

	"gorm.io/gorm"
)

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
	if err := tx.Exec("UPDATE players SET last_seen_day = ?", dayOf(tx.NowFunc())-1).Error; err != nil {
		return err
	}
	return tx.Exec("CREATE INDEX players_by_last_use ON players (last_seen_day, id)").Error
}
