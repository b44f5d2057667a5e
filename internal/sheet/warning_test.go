package sheet_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

var parameterName = regexp.MustCompile(`\w=|\w_\w|charset`)

func TestAllThatIsIgnoredOrAssumedIsTold(t *testing.T) {
	for _, c := range []struct{ name, settings, text, places, gist string }{
		{"a title", "", "Club night|Round,A,B|1,13,0", "1:", `Row 1 ("Club night") was ignored.`},
		{"a column of notes", "", "Round,A,Notes|1,13,good|2,0,bad", "0:Notes", `Column C ("Notes") was ignored.`},
		{"a player with an unknown word for a bust", "", "Round,A,B,C|1,13,4,possu", "0:C", "Column D"},
		{"a column without a heading", "", "Round,A,B|1,13,0,well done", "0:D", "no heading"},
		{"days in columns", "", "Player,Mon,Tue,Points|A,5,6,11|B,0,7,7", "0:Mon 0:Tue", "Column B"},
		{"a sum of scores", "", "round,player,points,score|1,A,5,5|Total,,5,5", "3:score", `Row 3, column D ("5")`},
		{"the round of a resignation", "", "round,player,outcome,points|1,A,,5|1,B,,6|7,A,resigned,", "4:round", "it is round 2"},
		{"a second day", "", "Date,A|2026-03-14,5|2026-03-15,0", "3:Date", "2026-03-15"},
		{"a bell after the end", "", "Round,A|1,100|Bell", "3:", "over without it"},
		{"an empty row that may be a round", "", "A,B|5,6|,|0,8", "3:", "everyone went bust"},
		{"a timeout", "", "player,rolls,outcome,points|A,4,timed_out,0", "0:outcome 0:rolls", "ran out of time"},
		{"numbers that are said to be points", "points", "Round,A|1,5|2,9|3,20", "", ""},
		{"rounds yet to be played", "", "Round,A,B|1,5,6|2,,|3,,", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			warnings := mustImport(t, lines(c.text), options(c.settings)).Warnings
			if placesOf(warnings) != c.places || c.gist != "" && !strings.Contains(warnings[0].Detail, c.gist) {
				t.Errorf("got %+v, want warnings at %s and %q in the first", warnings, c.places, c.gist)
			}
			for _, warning := range warnings {
				if parameterName.MatchString(warning.Detail) {
					t.Errorf("%q is not in a teacher's words", warning.Detail)
				}
			}
		})
	}

	warnings := mustImport(t, "player,points\nA,5\n\n"+strings.Repeat("A note\n", 130), options("")).Warnings
	if len(warnings) != sheet.MaxFaults+1 || !strings.Contains(warnings[sheet.MaxFaults].Detail, "30 in all") {
		t.Errorf("got %d warnings, and the last is %+v", len(warnings), warnings[len(warnings)-1])
	}
}

func TestACharsetIsTakenAtItsWord(t *testing.T) {
	read := func(charset, text string) (recorded, error) {
		return importFile(sheet.File{Data: []byte(lines(text)), Charset: charset}, options(""))
	}
	for charset, text := range map[string]string{"KOI8-R": "\xe1\xce\xd1", "latin1": "\ufeffАня", "utf-8": "Аня"} {
		g, err := read(charset, text+",B|5,6")
		if err != nil || g.Names[0] != "Аня" || len(g.Warnings) > 0 {
			t.Errorf("%s gave %+v, %v", charset, g, err)
		}
	}
	for _, text := range []string{"player,points|Zoë,5|Ren\xe9,6", "A\x00,\x00B\x00|\x005\x00,\x006\x00"} {
		_, err := read("", text)
		if got := refusalOf(t, err, domain.InvalidSheet); placesOf(got.Faults) != "1:#encoding" || !strings.Contains(got.Detail, "charset") {
			t.Errorf("%q gave %+v", text, got)
		}
	}
	_, err := read("klingon", "A,B|5,6")
	_ = refusalOf(t, err, domain.InvalidRequest)
}

func TestASheetsColumnsGiveWhatTheRequestLeavesOut(t *testing.T) {
	march := time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{
		"player,points,variant,target,ending,played_at,external_id|A,8,two_dice,50,finish_round,2026-03-14T00:00:00Z,'007|A,0",
		"Date,Round,A,Variant,Target,Ending,External ID|14 March 2026,1,8,Two dice,50.0,Finish the round,007",
		"Player,Date,R1,Variant,Target,Ending,External ID|A,14/03/2026,8,TWO_DICE,50,finish round,007",
	} {
		g := mustImport(t, lines(text), options(""))
		rules := g.Game.Rules
		if got := fmt.Sprint(rules.Variant, rules.Target, rules.Ending, g.Game.ExternalID); got != "two_dice50finish_round007" || !g.Game.PlayedAt.Equal(march) || g.Warnings != nil {
			t.Errorf("%s gave %s on %v, and %+v", text, got, g.Game.PlayedAt, g.Warnings)
		}
		o := options("")
		o.PlayedAt, o.ExternalID = o.Now, "mine"
		g = mustImport(t, lines(text), o)
		if g.Game.ExternalID != "mine" || !g.Game.PlayedAt.Equal(o.Now) || len(g.Warnings) != 2 {
			t.Errorf("%s gave %+v", text, g)
		}
	}

	evening := march.Add(19*time.Hour + 30*time.Minute)
	for cell, want := range map[string]time.Time{
		"2026-03-14": march, "2026/3/14": march, "14.03.2026": march, "3/14/2026": march, "3/14/26": march, "14-Mar-26": march,
		"Saturday, March 14th, 2026": march, "1st August 2026": march.AddDate(0, 5, -13), "03/03/2026": march.AddDate(0, 0, -11),
		"2026-03-14 19:30": evening, "3/14/2026 7:30:00 PM": evening, "2026-03-14T21:30:00+02:00": evening, "2026-03-14 19:30:00 UTC": evening,
		"2026-03-14 7.30 p.m.": evening, "2026年3月14日": march, "14 mars 2026 19h30": evening, "20260314": march,
		"03/04/2026": {}, "14/03/26": {}, "03.04.2026 19:30": {}, "2026-02-30": {}, "46095": {}, "14 March 19:30": {},
	} {
		g, err := importFile(fileOf(fmt.Sprintf("Date,A,B\n%q,5,6", cell)), options(""))
		if !g.Game.PlayedAt.Equal(want) || want.IsZero() != (err != nil) || g.Warnings != nil {
			t.Errorf("%s gave %v, %v and %+v", cell, g.Game.PlayedAt, err, g.Warnings)
		}
	}
}

// untidySheet gives the cells of a sheet in any layout, with the titles, totals, notes and stray cells that people add.
func untidySheet(t *rapid.T) [][]string {
	players := []string{"Ana", "Bo", "Cy"}[:rapid.IntRange(2, 3).Draw(t, "players")]
	rounds := rapid.IntRange(1, 3).Draw(t, "rounds")
	paper := [][]string{append([]string{rapid.SampledFrom([]string{"Round", ""}).Draw(t, "corner")}, players...)}
	long := [][]string{{"round", "player", "points", "score"}}
	sums := make([]int, len(players))
	for round := 1; round <= rounds; round++ {
		paper = append(paper, []string{fmt.Sprint("R", round)})
		for seat, name := range players {
			cell := rapid.SampledFrom([]string{"0", "X", "pig", "4", "13", "20"}).Draw(t, "turn")
			points, _ := strconv.Atoi(cell)
			sums[seat] += points
			paper[round] = append(paper[round], cell)
			long = append(long, []string{strconv.Itoa(round), name, cell, strconv.Itoa(sums[seat])})
		}
	}
	if rapid.Bool().Draw(t, "totals") {
		paper = append(paper, []string{"Total"})
		for seat, sum := range sums {
			paper[rounds+1] = append(paper[rounds+1], strconv.Itoa(sum))
			long = append(long, []string{"Total", players[seat], strconv.Itoa(sum), ""})
		}
	}
	across := make([][]string, len(paper[0]))
	for _, row := range paper {
		for at, cell := range row {
			across[at] = append(across[at], cell)
		}
	}
	cells := rapid.SampledFrom([][][]string{paper, long, across}).Draw(t, "layout")

	stray := rapid.SampledFrom([]string{"", "", "", "good game", "7", "Ana", "Total", "Winner", "Bell", "x", "2026-03-14", "finished", "pig"})
	for range rapid.IntRange(0, 2).Draw(t, "columns") {
		heading := rapid.SampledFrom([]string{"", "Notes", "Date", "Checked by", "status", "winner", "variant", "external_id"}).Draw(t, "heading")
		cells[0] = append(cells[0], heading)
		for i := range cells[1:] {
			cells[i+1] = append(cells[i+1], stray.Draw(t, "cell"))
		}
	}
	for range rapid.IntRange(0, 2).Draw(t, "rows") {
		at := rapid.SampledFrom([]int{0, len(cells), len(cells), len(cells) / 2}).Draw(t, "place")
		cells = slices.Insert(cells, at, rapid.SliceOfN(stray, 1, 3).Draw(t, "row"))
	}
	return cells
}

func importCells(cells [][]string) (recorded, error) {
	var rows []string
	for _, row := range cells {
		rows = append(rows, strings.Join(row, ","))
	}
	return importFile(fileOf(strings.Join(rows, "\n")), options("points"))
}

func isNamed(warnings []domain.Fault, cells [][]string, row, column int) bool {
	return slices.ContainsFunc(warnings, func(w domain.Fault) bool {
		isHeading := slices.ContainsFunc(cells, func(header []string) bool { return column < len(header) && header[column] == w.Column })
		inColumn := w.Column != "" && (isHeading || w.Column == string(rune('A'+column)))
		return w.Row == row+1 && (w.Column == "" || inColumn) || w.Row == 0 && inColumn
	})
}

// A cell counts if the import does not come out the same with something else in it. The test knows nothing of the reader's own marks.
// Some labels are let off, since the cells beside them say as much.
func TestEachCellCountsOrIsNamedInAWarning(t *testing.T) {
	tried, accepted, warned := 0, 0, 0
	rapid.Check(t, func(t *rapid.T) {
		tried++
		cells := untidySheet(t)
		g, err := importCells(cells)
		if err != nil {
			return
		}
		accepted++
		warned += min(1, len(g.Warnings))
		for row := range cells {
			for column, cell := range cells[row] {
				if cell == "" || slices.Contains([]string{"round", "Round", "player", "points", "Date", "Total"}, cell) || isNamed(g.Warnings, cells, row, column) {
					continue
				}
				counts := slices.ContainsFunc([]string{"77", "Zed"}, func(other string) bool {
					cells[row][column] = other
					changed, err := importCells(cells)
					return err != nil || !reflect.DeepEqual(changed, g)
				})
				cells[row][column] = cell
				if !counts {
					t.Fatalf("%q in row %d, column %d of %q was dropped in silence: %+v", cell, row+1, column+1, cells, g.Warnings)
				}
			}
		}
	})
	if accepted < tried*3/10 || warned < tried/10 { // -short tries fewer
		t.Errorf("only %d of %d sheets were accepted, and %d with warnings", accepted, tried, warned)
	}
}
