package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/pig/internal/domain"
)

// Game is what a sheet is written from.
type Game struct {
	Game domain.Game
	// Names has one entry a seat. Where two are alike, the later gets a number: "Sam (2)".
	Names []string
	Rows  []domain.Row
}

// WriteLong writes a game with one row for each turn or resignation.
func WriteLong(w io.Writer, g Game) error {
	records, names := [][]string{longHeader()}, nameCells(g.Names)
	for _, row := range g.Rows {
		records = append(records, longRecord(row, names))
	}
	return writeAll(w, records)
}

// WritePaper writes a game with one column a player, in playing order, and one row a round.
func WritePaper(w io.Writer, g Game) error {
	order, names := playingOrder(&g.Game), nameCells(g.Names)
	record := func(label string, cell func(seat int) string) []string {
		cells := []string{label}
		for _, seat := range order {
			cells = append(cells, cell(seat))
		}
		return cells
	}
	records := [][]string{record("Round", func(seat int) string { return names[seat] })}
	latest := make([]int, len(order))
	for _, row := range g.Rows {
		// A seat that resigns after its turn in a round is shown to in the next.
		round := max(row.Round, latest[row.Seat]+1)
		latest[row.Seat] = round
		for len(records) <= round {
			records = append(records, record(strconv.Itoa(len(records)), func(int) string { return "" }))
		}
		records[round][1+slices.Index(order, row.Seat)] = paperCell(row)
	}
	if slices.ContainsFunc(g.Game.Sides, func(side domain.Side) bool { return len(side.Seats) > 1 }) {
		// A team's score is not the sum of a column, and no reader should take it to be.
		records = append(records, record("Total", func(seat int) string { return strconv.Itoa(g.Game.Score(seat)) }))
	}
	return writeAll(w, records)
}

func longHeader() []string {
	return []string{colRound, colPlayer, colRolls, colOutcome, colPoints, colScore}
}

func longRecord(row domain.Row, names []string) []string {
	return []string{
		strconv.Itoa(row.Round), names[row.Seat], strings.Join(rollTexts(row.Rolls), " "),
		string(row.Outcome), strconv.Itoa(row.Points), strconv.Itoa(row.Score),
	}
}

func rollTexts(rolls [][]int) []string {
	texts := make([]string, len(rolls))
	for i, roll := range rolls {
		faces := make([]string, len(roll))
		for j, face := range roll {
			faces[j] = strconv.Itoa(face)
		}
		texts[i] = strings.Join(faces, "+")
	}
	return texts
}

func paperCell(row domain.Row) string {
	if row.Outcome == domain.Wiped || row.Outcome == domain.OutcomeResigned {
		return string(row.Outcome)
	}
	return strconv.Itoa(row.Points)
}

// playingOrder lists the seats from the one that opened, with a team's together.
func playingOrder(g *domain.Game) []int {
	order := make([]int, 0, len(g.Seats))
	for _, side := range g.Sides {
		order = append(order, side.Seats...)
	}
	for seat := len(order); seat < len(g.Seats); seat++ { // there are no sides before the start
		order = append(order, seat)
	}
	return order
}

func writeAll(w io.Writer, records [][]string) error {
	// Without the mark, Excel takes UTF-8 for the local code page and garbles accents.
	_, err := io.WriteString(w, byteOrderMark)
	if err == nil {
		err = csv.NewWriter(w).WriteAll(records)
	}
	if err != nil {
		return fmt.Errorf("write sheet: %w", err)
	}
	return nil
}
