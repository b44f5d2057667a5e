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
	o.Reading = sheet.Reading{}
	for setting := range strings.FieldsSeq(strings.ReplaceAll(settings, "&", " ")) {
		setting = strings.TrimPrefix(setting, "variant=")
		if _, ok := domain.EndingNamed(setting); ok {
			o.Rules.Ending = setting
		} else if setting == "totals" || setting == "points" {
			o.Reading[sheet.Cells] = setting
		} else if _, err := fmt.Sscanf(setting, "target=%d", &o.Rules.Target); err == nil {
			continue
		} else if question, answer, isAnswer := strings.Cut(setting, "="); isAnswer {
			o.Reading[question] = answer
		} else {
			o.Rules.Variant, o.Chosen.Variant = setting, &setting
		}
	}
	return o
}

// recorded is a game with all its rows.
type recorded struct {
	Game  domain.Game
	Names []string
	Rows  []domain.Row
	// Warnings are those of its import.
	Warnings []domain.Fault
}

func (g recorded) parts() (sheet.Game, []domain.Row) {
	return sheet.Game{Game: g.Game, Names: g.Names}, g.Rows
}

// rowsOf and writeRows work in tiny pages, so that every test also tries the joins between them.
func rowsOf(log []domain.Event) (rows []domain.Row) {
	var scorer sheet.Scorer
	for page := range slices.Chunk(domain.NotUndone(log), 3) {
		rows = append(rows, scorer.Rows(page)...)
	}
	return rows
}

func writeRows(start func(io.Writer, sheet.Format, sheet.Game) sheet.Writer, format sheet.Format, w io.Writer, g recorded) error {
	game, rows := g.parts()
	writer := start(w, format, game)
	defer writer.Release()
	for page := range slices.Chunk(rows, 3) {
		if err := writer.Add(page); err != nil {
			return err
		}
	}
	return writer.Close()
}

func writeLong(w io.Writer, g recorded) error  { return writeRows(sheet.NewLong, sheet.CSV, w, g) }
func writePaper(w io.Writer, g recorded) error { return writeRows(sheet.NewPaper, sheet.CSV, w, g) }

func writeLongWorkbook(w io.Writer, g recorded) error {
	return writeRows(sheet.NewLong, sheet.XLSX, w, g)
}

func writePaperWorkbook(w io.Writer, g recorded) error {
	return writeRows(sheet.NewPaper, sheet.XLSX, w, g)
}

func gameOf(log []domain.Event) recorded {
	g := recorded{Game: domain.Apply(domain.Game{}, log...), Rows: rowsOf(log)}
	for _, seat := range g.Game.Seats {
		g.Names = append(g.Names, seat.Name)
	}
	return g
}

func importFile(file sheet.File, o sheet.Options) (recorded, error) {
	imported, err := sheet.Import(file, o)
	if err != nil {
		return recorded{}, err
	}
	g := gameOf(imported.Log)
	g.Warnings = imported.Warnings.List()
	return g, nil
}

func fileOf(text string) sheet.File { return sheet.File{Data: []byte(text)} }

func mustImport(t tester, text string, o sheet.Options) recorded {
	t.Helper()
	g, err := importFile(fileOf(text), o)
	if err != nil {
		t.Fatalf("import of %.300q was refused: %v", text, err)
	}
	return g
}

func mustRefuse(t tester, text string, o sheet.Options, code domain.Code) *domain.Error {
	t.Helper()
	_, err := sheet.Import(fileOf(text), o)
	return refusalOf(t, err, code)
}

func refusalOf(t tester, err error, code domain.Code) *domain.Error {
	t.Helper()
	refusal, ok := errors.AsType[*domain.Error](err)
	if !ok || refusal.Code != code {
		t.Fatalf("got the error %v, want %s", err, code)
	}
	return refusal
}

// placesOf reads like "2:Ana 0:Notes 5:". A code follows its place, as in "0:#encoding".
func placesOf(faults []domain.Fault) string {
	var places []string
	for _, fault := range faults {
		places = append(places, strings.TrimSuffix(fmt.Sprintf("%d:%s#%s", fault.Row, fault.Column, fault.Code), "#"))
	}
	return strings.Join(places, " ")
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
	export := sheet.NewExport(w, sheet.CSV)
	return errors.Join(export.Add(g.parts()), export.Close())
}

// lines lets a test write a sheet on one line.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") }
