package sheet_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

// TestMain fixes the seed of the property tests. -rapid.seed=0 draws a new one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// tester is what testing's and rapid's T have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// options reads settings such as "hog target=50 totals".
func options(settings string) sheet.Options {
	o := sheet.Options{ID: "g1", HostID: "host", Rules: domain.DefaultRules(), Now: time.Date(2025, 3, 7, 19, 0, 0, 0, time.UTC)}
	for setting := range strings.FieldsSeq(settings) {
		setting = strings.TrimPrefix(setting, "variant=")
		if _, ok := domain.EndingNamed(setting); ok {
			o.Rules.Ending = setting
		} else if setting == "totals" {
			o.Totals = true
		} else if _, err := fmt.Sscanf(setting, "target=%d", &o.Rules.Target); err != nil {
			o.Rules.Variant = setting
		}
	}
	return o
}

// recorded is a game with all its rows.
type recorded struct {
	Game  domain.Game
	Names []string
	Rows  []domain.Row
}

func (g recorded) parts() (sheet.Game, []domain.Row) {
	return sheet.Game{Game: g.Game, Names: g.Names}, g.Rows
}

// rowsOf and writeRows work in tiny pages, so that every test also tries the joins between them.
func rowsOf(log []domain.Event) (rows []domain.Row) {
	var scorer sheet.Scorer
	for page := range slices.Chunk(domain.Standing(log), 3) {
		rows = append(rows, scorer.Rows(page)...)
	}
	return rows
}

func writeRows(start func(io.Writer, sheet.Game) sheet.Writer, w io.Writer, g recorded) error {
	game, rows := g.parts()
	writer := start(w, game)
	for page := range slices.Chunk(rows, 3) {
		if err := writer.Add(page); err != nil {
			return err
		}
	}
	return writer.Close()
}

func writeLong(w io.Writer, g recorded) error  { return writeRows(sheet.NewLong, w, g) }
func writePaper(w io.Writer, g recorded) error { return writeRows(sheet.NewPaper, w, g) }

func gameOf(log []domain.Event) recorded {
	g := recorded{Game: domain.Apply(domain.Game{}, log...), Rows: rowsOf(log)}
	for _, seat := range g.Game.Seats {
		g.Names = append(g.Names, seat.Name)
	}
	return g
}

func mustImport(t tester, text string, o sheet.Options) recorded {
	t.Helper()
	log, err := sheet.Import([]byte(text), o)
	if err != nil {
		t.Fatalf("import of\n%s\nwas refused: %v", text, err)
	}
	return gameOf(log)
}

func mustRefuse(t tester, text string, o sheet.Options, code domain.Code) *domain.Error {
	t.Helper()
	log, err := sheet.Import([]byte(text), o)
	refusal, ok := errors.AsType[*domain.Error](err)
	if !ok || refusal.Code != code || log != nil {
		t.Fatalf("import gave %d events and error %v, want %s", len(log), err, code)
	}
	return refusal
}

// summary reads like "Alice 13, Ben 0; Ben to play".
func summary(g recorded) string {
	var scores []string
	for seat, name := range g.Names {
		scores = append(scores, fmt.Sprintf("%s %d", name, g.Game.Score(seat)))
	}
	state := string(g.Game.Status)
	if g.Game.Status == domain.Playing {
		state = g.Names[g.Game.Turn.Seat] + " to play"
	} else if len(g.Game.Winners) > 0 {
		state = g.Names[g.Game.Winners[0]] + " won"
	}
	return strings.Join(scores, ", ") + "; " + state
}

func written(t tester, write func(io.Writer, recorded) error, g recorded) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, g); err != nil {
		t.Fatalf("write: %v", err)
	}
	return out.String()
}

func writeExport(w io.Writer, g recorded) error {
	export := sheet.NewExport(w)
	return errors.Join(export.Add(g.parts()), export.Close())
}

// lines lets a test write a sheet on one line.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") }
