package sheet_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

const bom = "\uFEFF"

func TestWritesTheSamples(t *testing.T) {
	g := mustImport(t, sample(t, "long.csv"), options(""))
	for name, write := range map[string]func(io.Writer, recorded) error{"long.csv": writeLong, "paper.csv": writePaper} {
		if got, want := written(t, write, g), bom+sample(t, name); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	g := mustImport(t, lines("player,points|A,5"), options(""))
	for name, cell := range map[string]string{
		"=SUM(A1)": "'=SUM(A1)", "+1": "'+1", "-": "'-", "@a": "'@a", "＝1": "'＝1", "a;=1": "a;'=1", "'a": "''a",
		"007": "'007", "1/2": "'1/2", "May 5": "'May 5", "TRUE": "'TRUE", "#N/A": "'#N/A", "Total": "'Total",
		"Zoë": "Zoë", "May": "May", "O'Neil": "O'Neil", "🐷": "🐷", "a; b": "a; b",
	} {
		g.Names[0] = name
		text := written(t, writePaper, g)
		if want := bom + "Round," + cell + "\n1,5\n"; text != want {
			t.Errorf("got %q, want %q", text, want)
		}
		if back := mustImport(t, text, options("")).Names[0]; back != name {
			t.Errorf("%q came back as %q", name, back)
		}
	}
}

func TestSeatsWithOneNameAreToldApart(t *testing.T) {
	g := mustImport(t, lines("A,B,C|5,6,7"), options(""))
	g.Names = []string{"Sam", "sam", "Sam (2)"}
	got := summary(mustImport(t, written(t, writeLong, g), options("")))
	if want := "Sam 5, sam (3) 6, Sam (2) 7; Sam to play"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExportOfManyGames(t *testing.T) {
	const header = bom + "game_id,external_id,played_at,status,variant,target,ending," +
		"round,player,rolls,outcome,points,score,team,player_external_id,winner,stopped_by,seating\n"
	var out bytes.Buffer
	if err := sheet.NewExport(&out, sheet.CSV).Close(); err != nil || out.String() != header {
		t.Errorf("with no games: %q, %v", &out, err)
	}

	out.Reset()
	first, second := options("target=10"), options("")
	first.ExternalID, second.ID = "=1", "2g"
	export := sheet.NewExport(&out, sheet.CSV)
	if err := errors.Join(
		export.Add(mustImport(t, lines("player,rolls|A,4 6"), first).parts()),
		export.Add(mustImport(t, lines("player,points|B,5"), second).parts()),
		export.Close(),
	); err != nil {
		t.Fatal(err)
	}
	want := header + "g1,'=1,2025-03-07T19:00:00Z,finished,pig,10,first_to_target,1,A,4 6,held,10,10,,,true,,\n" +
		"2g,,2025-03-07T19:00:00Z,playing,pig,100,first_to_target,1,B,,held,5,5,,,false,,\n"
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
	if refusal := mustRefuse(t, want, second, domain.InvalidSheet); !strings.HasPrefix(refusal.Detail, "Row 3, game_id: A second game") {
		t.Errorf("got %s", refusal.Detail)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, gone := io.Pipe()
	_ = reader.Close()
	g := mustImport(t, sample(t, "long.csv"), options(""))
	for _, write := range []func(io.Writer, recorded) error{writeLong, writePaper, writeExport, writeLongWorkbook} {
		if err := write(gone, g); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}
