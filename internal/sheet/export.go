package sheet

import (
	"io"
	"slices"
	"strconv"
	"time"

	"example.com/pig/internal/domain"
)

// Export streams many games as one long sheet. It keeps none of them in memory.
type Export struct{ *file }

// NewExport starts an export.
func NewExport(w io.Writer) *Export {
	return &Export{newFile(w, slices.Concat(
		[]string{colGame, "external_id", "played_at", "status", colVariant, colTarget, colEnding},
		longHeader(),
		[]string{colTeam, colPlayerID, "winner"},
	))}
}

// Add writes the next rows of a game.
func (e *Export) Add(g Game, rows []domain.Row) error {
	game, names := &g.Game, nameCells(g.Names)
	about := []string{
		protect(game.ID), protect(game.ExternalID), game.Played().UTC().Format(time.RFC3339),
		string(game.Status), game.Rules.Variant, strconv.Itoa(game.Rules.Target), game.Rules.Ending,
	}
	for _, row := range rows {
		seat := game.Seats[row.Seat]
		won := strconv.FormatBool(slices.Contains(game.Winners, row.Seat))
		e.write(slices.Concat(about, longRecord(row, names), []string{protect(seat.Team), protect(seat.ExternalID), won}))
	}
	return e.flush()
}

// Close writes what is left, which is the header alone if there was no game. It does not close the underlying writer.
func (e *Export) Close() error { return e.flush() }
