package sheet

import (
	"bytes"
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

// gameWriter writes one game's rows, with added columns for what its turns alone would not bring back.
type gameWriter struct {
	output
	game  domain.Game
	names []string
	// added has the cells of those columns, and width counts all.
	added []any
	width int
}

// begin writes the header. The seating, if there is any, is the last column, and stands only in the first row.
func (g *gameWriter) begin(w io.Writer, format Format, columns []column, needsSeating bool) {
	add := func(heading string, cell any) {
		columns, g.added = append(columns, column{heading, nameWidth}), append(g.added, cell)
	}
	rules, usual := g.game.Rules, domain.DefaultRules()
	if rules.Variant != usual.Variant || rules.Target != usual.Target || rules.Ending != usual.Ending {
		add(colVariant, rules.Variant)
		add(colTarget, rules.Target)
		add(colEnding, rules.Ending)
	}
	if g.game.Status == domain.Abandoned {
		add(colStatus, string(g.game.Status))
	}
	if needsSeating {
		add(colSeating, firstRowOnly(seatingOf(&g.game, g.names, false)))
	}
	g.output, g.width = newOutput(w, format, "Game", columns), len(columns)
}

type firstRowOnly string

func (g *gameWriter) writeRow(cells []any) {
	for i, cell := range g.added {
		if text, isOnce := cell.(firstRowOnly); isOnce {
			cell, g.added[i] = string(text), ""
		}
		cells = append(cells, cell)
	}
	g.write(cells...)
}

func (g *gameWriter) writeFooter(cells ...any) {
	g.write(append(cells, slices.Repeat([]any{""}, g.width-len(cells))...)...)
}

// Close marks a game that the bell stopped, which its turns alone would leave in play.
func (g *gameWriter) Close() error {
	if g.game.Reason == domain.Bell {
		g.writeFooter(bellLabel)
	}
	return g.output.Close()
}

// NewLong starts a sheet with one row for each turn or resignation.
func NewLong(w io.Writer, format Format, g Game) Writer {
	l := &longWriter{gameWriter{game: g.Game, names: domain.Distinct(g.Names)}}
	l.begin(w, format, longColumns(), hidesSeating(&g.Game))
	return l
}

type longWriter struct{ gameWriter }

func (l *longWriter) Add(rows []domain.Row) error {
	for _, row := range rows {
		l.writeRow(longCells(row, l.names))
	}
	return l.flush()
}

// NewPaper starts a sheet with one column a player, in playing order, and one row a round.
func NewPaper(w io.Writer, format Format, g Game) Writer {
	return &paperWriter{
		gameWriter: gameWriter{game: g.Game, names: domain.Distinct(g.Names)},
		w:          w, format: format, order: playingOrder(&g.Game), latest: map[int]int{},
	}
}

// paperWriter holds back its header until it has the rounds by which an import will judge the sheet.
type paperWriter struct {
	gameWriter
	w      io.Writer
	format Format
	order  []int
	// latest has the last round in which each seat has a cell.
	latest map[int]int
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
		if row.Round > sampleRows {
			p.writeRounds(row.Round - 1)
		}
	}
	if p.output == nil {
		return nil
	}
	return p.flush()
}

func (p *paperWriter) Close() error {
	p.writeRounds(p.written + len(p.open))
	if hasTeams(&p.game) {
		// A team's score is not the sum of a column, and no reader should take it to be.
		p.writeFooter(p.cells("Total", func(seat int) any { return p.game.Score(seat) })...)
	}
	return p.gameWriter.Close()
}

func (p *paperWriter) Release() {
	if p.output != nil {
		p.output.Release()
	}
}

// mayBeMisread reports whether an import of the open rounds would ask, or drop a player. The seating column settles that.
func (p *paperWriter) mayBeMisread(columns []column) bool {
	var text bytes.Buffer
	out := newOutput(&text, CSV, "", columns)
	for _, cells := range p.open {
		out.write(cells...)
	}
	_ = out.Close() // a buffer takes all
	back, err := Import(File{Data: text.Bytes()}, Options{Rules: p.game.Rules.ForSheet()})
	return len(p.open) > 0 && (err != nil || len(back.Scores) != len(p.order))
}

func hasTeams(game *domain.Game) bool {
	return slices.ContainsFunc(game.Sides, func(side domain.Side) bool { return len(side.Seats) > 1 })
}

func (p *paperWriter) writeRounds(upTo int) {
	if p.output == nil {
		columns := []column{{"Round", numberWidth}}
		for _, seat := range p.order {
			columns = append(columns,
				column{playerHeading(p.names[seat]), max(wordWidth, utf8.RuneCountInString(p.names[seat])+2)})
		}
		isLong := len(p.open) > sampleRows
		p.begin(p.w, p.format, columns, hasTeams(&p.game) || !slices.IsSorted(p.order) || isLong ||
			p.mayBeMisread(columns))
	}
	for ; p.written < upTo; p.written++ {
		p.writeRow(p.open[0])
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
