package sheet

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"
)

// Export streams many games as one long sheet. It keeps none of them in memory.
type Export struct {
	w   io.Writer
	csv *csv.Writer // nil until the header is written
}

// NewExport starts an export. Nothing is written before the first Add or Close.
func NewExport(w io.Writer) *Export { return &Export{w: w} }

// Add writes the rows of one game.
func (e *Export) Add(g Game) error {
	if err := e.begin(); err != nil {
		return err
	}
	game, names := &g.Game, nameCells(g.Names)
	about := []string{
		protect(game.ID), protect(game.ExternalID), cmp.Or(game.PlayedAt, game.CreatedAt).UTC().Format(time.RFC3339),
		string(game.Status), game.Rules.Variant, strconv.Itoa(game.Rules.Target), game.Rules.Ending,
	}
	for _, row := range g.Rows {
		seat := game.Seats[row.Seat]
		won := strconv.FormatBool(slices.Contains(game.Winners, row.Seat))
		record := slices.Concat(about, longRecord(row, names), []string{protect(seat.Team), protect(seat.ExternalID), won})
		if err := e.csv.Write(record); err != nil {
			return fmt.Errorf("write export: %w", err)
		}
	}
	return nil
}

// Close writes what is left, which is the header alone if there was no game. It does not close the writer.
func (e *Export) Close() error {
	if err := e.begin(); err != nil {
		return err
	}
	e.csv.Flush()
	if err := e.csv.Error(); err != nil {
		return fmt.Errorf("write export: %w", err)
	}
	return nil
}

func (e *Export) begin() error {
	if e.csv != nil {
		return nil
	}
	e.csv = csv.NewWriter(e.w)
	return writeAll(e.w, [][]string{slices.Concat(
		[]string{colGame, "external_id", "played_at", "status", colVariant, colTarget, colEnding},
		longHeader(),
		[]string{colTeam, colPlayerID, "winner"},
	)})
}
