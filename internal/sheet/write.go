package sheet

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/pig/internal/domain"
)

// The widths of a workbook's columns, in characters.
const (
	numberWidth = 8
	wordWidth   = 12
	nameWidth   = 20
	idWidth     = idLength + 4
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
	// Release frees what the writer holds, whether or not it was closed.
	Release()
}

// NewLong starts a sheet with one row for each turn or resignation.
func NewLong(w io.Writer, format Format, g Game) Writer {
	return &longWriter{output: newOutput(w, format, "Game", longColumns()), game: g.Game, names: domain.Distinct(g.Names)}
}

type longWriter struct {
	output
	game  domain.Game
	names []string
}

func (l *longWriter) Add(rows []domain.Row) error {
	for _, row := range rows {
		l.write(longCells(row, l.names)...)
	}
	return l.flush()
}

func (l *longWriter) Close() error {
	writeBell(l.output, &l.game, len(longColumns()))
	return l.output.Close()
}

// writeBell ends the sheet of a game that the bell stopped, which its turns alone would leave in play.
func writeBell(out output, game *domain.Game, columns int) {
	if game.Reason == domain.Bell {
		cells := slices.Repeat([]any{""}, columns)
		cells[0] = bellLabel
		out.write(cells...)
	}
}

// NewPaper starts a sheet with one column a player, in playing order, and one row a round.
func NewPaper(w io.Writer, format Format, g Game) Writer {
	order, names := playingOrder(&g.Game), domain.Distinct(g.Names)
	columns := []column{{"Round", numberWidth}}
	for _, seat := range order {
		columns = append(columns, column{playerHeading(names[seat]), max(wordWidth, utf8.RuneCountInString(names[seat])+2)})
	}
	return &paperWriter{output: newOutput(w, format, "Game", columns), game: g.Game, order: order, latest: make([]int, len(order))}
}

type paperWriter struct {
	output
	game  domain.Game
	order []int
	// latest has the last round in which each seat has a cell.
	latest []int
	// written counts the rounds that are written, and open has those after them, which may still get cells.
	written int
	open    [][]any
}

func (p *paperWriter) Add(rows []domain.Row) error {
	for _, row := range rows {
		// A seat that resigns after its turn in a round is shown to in the next.
		round := max(row.Round, p.latest[row.Seat]+1)
		p.latest[row.Seat] = round
		for p.written+len(p.open) < round {
			p.open = append(p.open, p.cells(p.written+len(p.open)+1, func(int) any { return "" }))
		}
		p.open[round-p.written-1][1+slices.Index(p.order, row.Seat)] = paperCell(row)
		p.writeRounds(row.Round - 1)
	}
	return p.flush()
}

func (p *paperWriter) Close() error {
	p.writeRounds(p.written + len(p.open))
	writeBell(p.output, &p.game, 1+len(p.order))
	if hasTeams(&p.game) {
		// A team's score is not the sum of a column, and no reader should take it to be.
		p.write(p.cells("Total", func(seat int) any { return p.game.Score(seat) })...)
	}
	return p.output.Close()
}

func hasTeams(game *domain.Game) bool {
	return slices.ContainsFunc(game.Sides, func(side domain.Side) bool { return len(side.Seats) > 1 })
}

func (p *paperWriter) writeRounds(upTo int) {
	for ; p.written < upTo; p.written++ {
		p.write(p.open[0]...)
		p.open = p.open[1:]
	}
}

func (p *paperWriter) cells(label any, cell func(seat int) any) []any {
	cells := []any{label}
	for _, seat := range p.order {
		cells = append(cells, cell(seat))
	}
	return cells
}

func longColumns() []column {
	return []column{
		{colRound, numberWidth}, {colPlayer, nameWidth}, {colRolls, nameWidth},
		{colOutcome, wordWidth}, {colPoints, numberWidth}, {colScore, numberWidth},
	}
}

func longCells(row domain.Row, names []string) []any {
	return []any{row.Round, userText(names[row.Seat]), strings.Join(rollTexts(row.Rolls), " "), string(row.Outcome), row.Points, row.Score}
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

func paperCell(row domain.Row) any {
	if row.Outcome == domain.Wiped || row.Outcome == domain.OutcomeResigned {
		return string(row.Outcome)
	}
	return row.Points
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
