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
	return &Export{output: newOutput(w, format, "Games", slices.Concat(
		[]column{
			{colGame, idWidth}, {colExternalID, nameWidth}, {colPlayedAt, nameWidth}, {colStatus, wordWidth},
			{colVariant, wordWidth}, {colTarget, numberWidth}, {colEnding, nameWidth + 2},
		},
		longColumns(),
		[]column{{colTeam, wordWidth}, {colPlayerID, nameWidth}, {colWinner, numberWidth}, {colStoppedBy, wordWidth}, {colSeating, nameWidth}},
	))}
}

// Add writes the next rows of a game.
func (e *Export) Add(g Game, rows []domain.Row) error {
	game, names := &g.Game, domain.Distinct(g.Names)
	about := []any{game.ID, userText(game.ExternalID), game.Played(), string(game.Status), game.Rules.Variant, game.Rules.Target, game.Rules.Ending}
	stoppedBy := ""
	if game.Reason == domain.Bell {
		stoppedBy = string(domain.Bell)
	}
	for _, row := range rows {
		seating := ""
		if e.lastID != game.ID {
			seating, e.lastID = seatingOf(game, names), game.ID
		}
		seat, won := game.Seats[row.Seat], slices.Contains(game.Winners, row.Seat)
		e.write(slices.Concat(about, longCells(row, names), []any{userText(seat.Team), userText(seat.ExternalID), won, stoppedBy, seating})...)
	}
	return e.flush()
}

// seatingOf lists a game's seats, or gives "" if the order of their first turns says it all.
func seatingOf(game *domain.Game, names []string) string {
	opener := game.Sides[0].Seats[0]
	if game.FirstSeat != nil {
		opener = *game.FirstSeat
	}
	someoneHadNoTurn := slices.ContainsFunc(game.Tallies, func(tally domain.Tally) bool { return tally.Turns == 0 })
	if opener == 0 && !someoneHadNoTurn && !hasTeams(game) {
		return ""
	}
	list := make([]listedSeat, len(game.Seats))
	for i, seat := range game.Seats {
		list[i] = listedSeat{Name: names[i], Team: seat.Team, ExternalID: seat.ExternalID, First: i == opener}
	}
	text, _ := json.Marshal(list) // never fails for strings
	// Where the list separator is a semicolon, a spreadsheet would start a new cell after each.
	return strings.ReplaceAll(string(text), ";", `\u003b`)
}
