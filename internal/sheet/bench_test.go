package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

// longSheet has four players, who hold in one round of ten and otherwise bust.
func longSheet(turns int) string {
	var text strings.Builder
	text.WriteString("round,player,rolls,outcome,points,score\n")
	for turn := range turns {
		round, played := turn/4, "4 6 1,bust,0"
		if round%10 == 0 {
			played = "2 2 3,held,7"
		}
		fmt.Fprintf(&text, "%d,Player %d,%s,%d\n", round+1, turn%4, played, 7*(round/10+1))
	}
	return text.String()
}

func paperSheet(turns, seats int) string {
	var text strings.Builder
	text.WriteString("Round")
	for seat := range seats {
		fmt.Fprintf(&text, ",Player %d", seat)
	}
	for round := range turns / seats {
		fmt.Fprintf(&text, "\n%d%s", round+1, strings.Repeat(","+[]string{"2", "X", "0"}[round%3], seats))
	}
	return text.String()
}

func BenchmarkImport(b *testing.B) {
	for _, c := range []struct {
		name, text string
		want       domain.Code
	}{
		{"long/1000", longSheet(1000), ""},
		{"long/10000", longSheet(10_000), ""},
		{"paper/1000", paperSheet(1000, 4), ""},
		{"paper/10000", paperSheet(10_000, 4), ""},
		{"paper/10000-by-100-players", paperSheet(10_000, domain.MaxSeats), ""},
		{"past-the-events", longSheet(domain.MaxEvents/4 + 1), domain.TooLarge},
		{"past-the-bytes", strings.Repeat("\n", sheet.MaxBytes+1), domain.TooLarge},
	} {
		data, o := fileOf(c.text), options("target=10000")
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := sheet.Import(data, o); domain.CodeOf(err) != c.want {
					b.Fatalf("got %v, want %q", err, c.want)
				}
			}
		})
	}
}
