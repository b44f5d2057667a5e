package sheet_test

import (
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

// FuzzImport holds that any file is refused with its faults, or gives a game whose own sheets read back the same.
func FuzzImport(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.csv")
	typed, _ := filepath.Glob("testdata/*/*.csv")
	for i, file := range append(files, typed...) {
		f.Add([]byte(sample(f, strings.TrimPrefix(file, "testdata/"))), uint8(0), i%4 == 3)
	}
	f.Add([]byte(lines("round,player,team,outcome,points|1,A,Red,,5|1,B,,timed_out,0|2,C,Red,resigned,")), uint8(1), false)
	f.Add([]byte(lines("sep=;|A;\"B\";'=C|50;5;7|resigned;wiped")), uint8(5), true)
	f.Add([]byte(lines(`game,date,status,player,points,winner,stopped_by,seating|1,3/14/2026,finished,A,5,true,bell,"[{""name"":""A""}]"`)), uint8(0), false)
	f.Fuzz(func(t *testing.T, data []byte, rules uint8, totals bool) {
		variants, endings := domain.Variants(), domain.Endings()
		o := options("target=50")
		o.Rules.Variant, o.Rules.Ending = variants[int(rules)%len(variants)].Key, endings[int(rules)%len(endings)].Key
		if totals {
			o.Reading[sheet.Cells] = "totals"
		}
		if _, err := sheet.ReadSeason(sheet.File{Data: data}, o); err != nil {
			checkRefusal(t, err)
		}
		g, err := importFile(sheet.File{Data: data}, o)
		if err != nil {
			checkRefusal(t, err)
			return
		}
		if slices.ContainsFunc(g.Game.Seats, func(seat domain.Seat) bool { return seat.Team != "" }) {
			return
		}
		o = options("")
		for _, write := range []func(io.Writer, recorded) error{writePaper, writeLong} {
			text := written(t, write, g)
			if again := written(t, write, mustImport(t, text, o)); again != text {
				t.Fatalf("%q came back as %q", text, again)
			}
		}
	})
}

// FuzzWorkbook changes the parts of a workbook, since a change to the file itself would seldom get past its checksums.
func FuzzWorkbook(f *testing.F) {
	parts := partsOf(f, sample(f, "typed/workbook.xlsx"))
	names := []string{"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}
	for i, name := range names {
		f.Add(uint8(i), parts[name])
	}
	f.Add(uint8(0), `<worksheet><sheetData><row><c t="s"><v>1</v></c><c t="inlineStr"><is><t>A</t></is></c></row>`+
		`<row r="3"><c><v>1</v></c><c r="B3"><f>1</f></c></row></sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells></worksheet>`)
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		changed := maps.Clone(parts)
		changed[names[int(which)%len(names)]] = content
		if _, err := sheet.Import(fileOf(zipped(t, changed)), options("")); err != nil {
			checkRefusal(t, err)
		}
	})
}

func checkRefusal(t *testing.T, err error) {
	t.Helper()
	if domain.CodeOf(err) == domain.TooLarge {
		return
	}
	refusal, ok := errors.AsType[*domain.Error](err)
	if !ok || refusal.Code != domain.InvalidSheet || len(refusal.Faults) == 0 || len(refusal.Faults) > sheet.MaxFaults {
		t.Fatalf("got %#v", err)
	}
	for _, fault := range refusal.Faults {
		if fault.Row < 1 || fault.Detail == "" {
			t.Fatalf("got %+v", fault)
		}
	}
}
