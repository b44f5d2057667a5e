package repo

import (
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// seatIDRow is a seat that its game's host has given an external id. One person's games are found by these.
type seatIDRow struct {
	Host       int64
	ExternalID string
	Game       int64
	Seat       int
	// Player is the account that has the seat as itself, or 0.
	Player int64
}

func (seatIDRow) TableName() string { return "seat_ids" }

// seatIDRowsOf gives none for a nil game.
func seatIDRowsOf(game *domain.Game) (rows []seatIDRow) {
	if game == nil {
		return nil
	}
	for i, seat := range game.Seats {
		if seat.ExternalID == "" {
			continue
		}
		row := seatIDRow{Host: keyOf(game.HostID), ExternalID: seat.ExternalID, Game: keyOf(game.ID), Seat: i}
		if seat.Kind == domain.PlayerSeat {
			row.Player = keyOf(seat.AccountID)
		}
		rows = append(rows, row)
	}
	return rows
}

func projectSeatIDs(t *transaction) error {
	var added []seatIDRow
	for _, step := range t.steps {
		if step.onlyPlays() {
			continue
		}
		before, after := step.States()
		had, has := seatIDRowsOf(before), seatIDRowsOf(after)
		if slices.Equal(had, has) {
			continue
		}
		if len(had) > 0 {
			ids := each(had, func(row seatIDRow) string { return row.ExternalID })
			old := t.tx.Where("host = ? AND external_id IN ? AND game = ?", had[0].Host, ids, step.key)
			if err := old.Delete(&seatIDRow{}).Error; err != nil {
				return err
			}
		}
		added = append(added, has...)
	}
	return insert(t.tx, added)
}

// withSeatID narrows a list to the games in which a host's external id has a seat, by itself or as a league's member.
// That of a deleted account went with it.
func withSeatID(db *gorm.DB, f domain.GameFilter) *gorm.DB {
	host := gorm.Expr("?", keyOf(f.AccountID))
	if f.LeagueID != "" {
		host = gorm.Expr("(SELECT owner_id FROM leagues WHERE id = ?)", keyOf(f.LeagueID))
	}
	return db.Where(`games.id IN (
		SELECT game FROM seat_ids WHERE host = ? AND seat_ids.external_id = ?
			AND (player = 0 OR EXISTS (SELECT 1 FROM players WHERE players.id = seat_ids.player AND state = 'active'))
		UNION ALL SELECT game FROM leagues CROSS JOIN league_members CROSS JOIN league_seats
			WHERE owner_id = ? AND league_id = leagues.id AND league_members.external_id = ?
			AND league = leagues.id AND member = league_members.id)`, host, f.SeatExternalID, host, f.SeatExternalID)
}
