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

// Game is what a sheet needs to know beside its rows.
type Game struct {
	Game domain.Game
	// Names has one entry a seat. Where two are alike, the later gets a number: "Sam (2)".
	Names []string
}

// Writer writes one game's sheet, some rows at a time.
type Writer interface {
	Add(rows []domain.Row) error
	// Close writes what is left. It does not close the underlying writer.
	Close() error
}

// NewLong starts a sheet with one row for each turn or resignation.
func NewLong(w io.Writer, g Game) Writer {
	return &longWriter{file: newFile(w, longHeader()), names: nameCells(g.Names)}
}

type longWriter struct {
	*file
	names []string
}

func (l *longWriter) Add(rows []domain.Row) error {
	for _, row := range rows {
		l.write(longRecord(row, l.names))
	}
	return l.flush()
}

func (l *longWriter) Close() error { return l.flush() }

// NewPaper starts a sheet with one column a player, in playing order, and one row a round.
func NewPaper(w io.Writer, g Game) Writer {
	order, names := playingOrder(&g.Game), nameCells(g.Names)
	p := &paperWriter{game: g.Game, order: order, latest: make([]int, len(order))}
	p.file = newFile(w, p.record("Round", func(seat int) string { return names[seat] }))
	return p
}

type paperWriter struct {
	*file
	game  domain.Game
	order []int
	// latest has the last round in which each seat has a cell.
	latest []int
	// written counts the rounds that are written, and open has those after them, which may still get cells.
	written int
	open    [][]string
}

func (p *paperWriter) Add(rows []domain.Row) error {
	for _, row := range rows {
		// A seat that resigns after its turn in a round is shown to in the next.
		round := max(row.Round, p.latest[row.Seat]+1)
		p.latest[row.Seat] = round
		for p.written+len(p.open) < round {
			p.open = append(p.open, p.record(strconv.Itoa(p.written+len(p.open)+1), func(int) string { return "" }))
		}
		p.open[round-p.written-1][1+slices.Index(p.order, row.Seat)] = paperCell(row)
		p.writeRounds(row.Round - 1)
	}
	return p.flush()
}

func (p *paperWriter) Close() error {
	p.writeRounds(p.written + len(p.open))
	if slices.ContainsFunc(p.game.Sides, func(side domain.Side) bool { return len(side.Seats) > 1 }) {
		// A team's score is not the sum of a column, and no reader should take it to be.
		p.write(p.record("Total", func(seat int) string { return strconv.Itoa(p.game.Score(seat)) }))
	}
	return p.flush()
}

func (p *paperWriter) writeRounds(upTo int) {
	for ; p.written < upTo; p.written++ {
		p.write(p.open[0])
		p.open = p.open[1:]
	}
}

func (p *paperWriter) record(label string, cell func(seat int) string) []string {
	cells := []string{label}
	for _, seat := range p.order {
		cells = append(cells, cell(seat))
	}
	return cells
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

// file is a CSV file being written. An error in writing is kept until the next flush.
type file struct{ csv *csv.Writer }

func newFile(w io.Writer, header []string) *file {
	f := &file{csv: csv.NewWriter(w)}
	// Without the mark, Excel takes UTF-8 for the local code page and garbles accents.
	f.write(slices.Concat([]string{byteOrderMark + header[0]}, header[1:]))
	return f
}

func (f *file) write(record []string) { _ = f.csv.Write(record) }

func (f *file) flush() error {
	f.csv.Flush()
	if err := f.csv.Error(); err != nil {
		return fmt.Errorf("write sheet: %w", err)
	}
	return nil
}
