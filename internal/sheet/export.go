package sheet

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// Export writes many games as one long sheet, which [ReadSeason] reads back.
type Export struct {
	output
	// lastID is that of the game whose rows are being written.
	lastID string
}

// NewExport starts an export. Call Close to finish it, and Release in any case.
func NewExport(w io.Writer, format Format) *Export {
	return &Export{output: newOutput(w, format, gamesTitle, exportColumns())}
}

func exportColumns() []column {
	return slices.Concat(
		[]column{
			{colGame, idWidth}, {colExternalID, nameWidth}, {colPlayedAt, nameWidth}, {colStatus, wordWidth},
			{colVariant, wordWidth}, {colTarget, numberWidth}, {colEnding, nameWidth + 2},
		},
		longColumns(),
		[]column{{colTeam, wordWidth}, {colPlayerID, nameWidth}, {colWinner, numberWidth}, {colStoppedBy, wordWidth}, {colSeating, nameWidth}},
	)
}

// Add writes the next rows of a game.
func (e *Export) Add(g Game, rows []domain.Row) error {
	game, names := &g.Game, domain.Distinct(g.Names)
	about := []any{game.ID, userText(game.ExternalID), dateCell(game), string(game.Status), game.Rules.Variant, game.Rules.Target, game.Rules.Ending}
	stoppedBy := ""
	if game.Reason == domain.Bell {
		stoppedBy = string(domain.Bell)
	}
	for _, row := range rows {
		seating := ""
		if e.lastID != game.ID && hidesSeating(game) {
			seating = seatingOf(game, names, true)
		}
		e.lastID = game.ID
		seat, won := game.Seats[row.Seat], slices.Contains(game.Winners, row.Seat)
		e.write(slices.Concat(about, longCells(row, names),
			[]any{userText(seat.Team), userText(seat.ExternalID), won, stoppedBy, seating})...)
	}
	return e.flush()
}

// hidesSeating reports whether the order of the first turns would not say who sits where.
func hidesSeating(game *domain.Game) bool {
	someoneHadNoTurn := slices.ContainsFunc(game.Tallies, func(tally domain.Tally) bool { return tally.Turns == 0 })
	hasTeam := slices.ContainsFunc(game.Seats, func(seat domain.Seat) bool { return seat.Team != "" })
	return openerOf(game) != 0 || someoneHadNoTurn || hasTeam
}

func openerOf(game *domain.Game) int {
	if game.FirstSeat != nil {
		return *game.FirstSeat
	}
	return itemAt(itemAt(game.Sides, 0).Seats, 0)
}

// seatingOf lists a game's seats. One game's sheet, which anyone with its id may read, goes without their external ids.
func seatingOf(game *domain.Game, names []string, withIDs bool) string {
	list := make([]listedSeat, len(game.Seats))
	for i, seat := range game.Seats {
		list[i] = listedSeat{Name: names[i], Team: seat.Team, First: i == openerOf(game)}
		if withIDs {
			list[i].ExternalID = seat.ExternalID
		}
	}
	text, _ := json.Marshal(list) // never fails for strings
	// Where the list separator is a semicolon, a spreadsheet would start a new cell after each.
	return strings.ReplaceAll(string(text), ";", `\u003b`)
}

// dateCell writes a day without a time, so that it is read back as one.
func dateCell(game *domain.Game) any {
	if game.IsDay {
		return game.PlayedOn()
	}
	return game.Played()
}
