package sheet_test

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

// FuzzImport holds that any file is refused with its faults, or gives a game whose own sheets read back the same.
func FuzzImport(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.csv")
	for i, file := range files {
		f.Add([]byte(sample(f, filepath.Base(file))), uint8(0), i%4 == 3)
	}
	f.Add([]byte(lines("round,player,team,outcome,points|1,A,Red,,5|1,B,,timed_out,0|2,C,Red,resigned,")), uint8(1), false)
	f.Add([]byte(lines("sep=;|A;\"B\";'=C|50;5;7|resigned;wiped")), uint8(5), true)
	f.Fuzz(func(t *testing.T, data []byte, rules uint8, totals bool) {
		variants, endings := domain.Variants(), domain.Endings()
		o := options("target=50")
		o.Rules.Variant, o.Rules.Ending = variants[int(rules)%len(variants)].Key, endings[int(rules)%len(endings)].Key
		o.Totals = totals
		log, err := sheet.Import(data, o)
		if err != nil {
			checkRefusal(t, err)
			return
		}
		g := gameOf(log)
		if slices.ContainsFunc(g.Game.Seats, func(seat domain.Seat) bool { return seat.Team != "" }) {
			return
		}
		o.Totals = false
		writers := []func(io.Writer, recorded) error{writePaper}
		if everySeatHasARow(g) {
			writers = append(writers, writeLong)
		}
		for _, write := range writers {
			text := written(t, write, g)
			if again := written(t, write, mustImport(t, text, o)); again != text {
				t.Fatalf("%q came back as %q", text, again)
			}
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
