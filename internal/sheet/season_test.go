package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

func mustReadSeason(t *testing.T, file string) *sheet.Season {
	t.Helper()
	season, err := sheet.ReadSeason(fileOf(file), options(""))
	check(t, err)
	return season
}

func TestSeasonsAsPeopleKeepThem(t *testing.T) {
	const firstRowsOnly = "game,date,player,points|1,2026-03-14,A,5|,,B,6|2,2026-03-21,B,7|,,A,8"
	for name, c := range map[string]struct{ file, warnings string }{
		"named in the first row":   {lines(firstRowsOnly), ""},
		"named in merged cells":    {workbookOf(t, firstRowsOnly, merging("A2:A3", "B2:B3", "A4:A5", "B4:B5")), ""},
		"named in a row above":     {lines("game,date,player,points|1,2026-03-14|,,A,5|,,B,6|2,2026-03-21|,,B,7|,,A,8"), ""},
		"sorted by another column": {lines("game,date,player,points|1,2026-03-14,A,5|2,2026-03-21,B,7|1,2026-03-14,B,6|2,2026-03-21,A,8"), ""},
		"by their external ids":    {lines("external_id,date,player,points|1,2026-03-14,A,5|1,,B,6|2,2026-03-21,B,7|2,,A,8"), ""},
		"two files pasted as one":  {lines("game,date,player,points|1,2026-03-14,A,5|1,,B,6|\ufeffgame,date,player,points|2,2026-03-21,B,7|2,,A,8"), ""},
		"with a title and notes":   {lines("Spring|game,date,player,points,notes|1,2026-03-14,A,5,a|,,B,6|2,2026-03-21,B,7,b|,,A,8|Well done"), "0:notes 1: 7:"},
	} {
		t.Run(name, func(t *testing.T) {
			season := mustReadSeason(t, c.file)
			var got []string
			for i := range season.Games {
				game := &season.Games[i]
				log, err := season.Log(game, "id", options("").Now)
				check(t, err)
				got = append(got, fmt.Sprintf("%s on %d: %s", game.Name, game.PlayedAt.Day(), summary(gameOf(log))))
			}
			if want := "[1 on 14: A 5, B 6; A to play 2 on 21: B 7, A 8; B to play]"; fmt.Sprint(got) != want || placesOf(season.Warnings.List()) != c.warnings {
				t.Errorf("got %s and %+v", got, season.Warnings.List())
			}
		})
	}
	weekly := mustReadSeason(t, lines("game,date,player,points|1,2026-03-14,A,5|2,,A,6|1,2026-03-21,A,7|2,,A,8"))
	if len(weekly.Games) != 4 || weekly.Games[1].Identity == weekly.Games[3].Identity {
		t.Errorf("games that are numbered afresh each week gave %+v", weekly.Games)
	}
}

func TestASeasonsFaultsNameTheGameAndTheRow(t *testing.T) {
	_, err := sheet.ReadSeason(fileOf(lines("game,date,status,player,points|a,,,A,5|b,,,A,1|c,soon,,A,5|d,,finished,A,5")), options(""))
	refusal := refusalOf(t, err, domain.InvalidSheet)
	if placesOf(refusal.Faults) != "3:points 4:date 5:status" || refusal.Faults[1].Game != "c" || !strings.HasPrefix(refusal.Detail, "Row 3, points: Game b: ") {
		t.Errorf("got %+v", refusal)
	}
}

func TestGamesThatCannotBeToldApartAreRefused(t *testing.T) {
	id := strings.Repeat("1a", 16)
	for file, want := range map[string]string{
		"date,player,points|2026-03-14,A,5|2026-03-14,B,6|2026-03-21,A,7":                    "4:date",
		"Date,A,B|2026-03-14,5,6|2026-03-21,7,0":                                             "3:Date",
		"game,date,player,points|1,2026-03-14,A,5|1,2026-03-21,A,7":                          "3:date",
		"game,date,player,points|" + id + ",2026-03-14,A,5|2,,A,6|" + id + ",2026-03-21,B,7": "4:",
	} {
		_, err := sheet.ReadSeason(fileOf(lines(file)), options(""))
		if got := placesOf(refusalOf(t, err, domain.InvalidSheet).Faults); got != want {
			t.Errorf("%s gave %v", file, err)
		}
	}
	timed := mustReadSeason(t, lines("game,date,player,points|1,2026-03-14 19:30,A,5|1,2026-03-14 19:31,B,7"))
	if len(timed.Games) != 1 {
		t.Errorf("a game with the time of each turn gave %+v", timed.Games)
	}
}

func TestWhatMakesTwoGamesOfSeasonsTheSame(t *testing.T) {
	id := strings.Repeat("1a", 16)
	for rows, same := range map[[2]string]bool{
		{id + ",,A,5", "'" + id + ",2026-03-14,B,6"}: true,
		{"1,2026-03-14,A,5", "1,2026-03-14,a,6"}:     true,
		{"1,2026-03-14,A,5", "1,2026-03-21,A,5"}:     false,
		{"1,2026-03-14,A,5", "1,2026-03-14,B,5"}:     false,
		{"1,,A,5", "1,,A,5"}:                         true,
		{"1,,A,5", "1,,A,6"}:                         false,
	} {
		first, second := mustReadSeason(t, "game,date,player,points\n"+rows[0]), mustReadSeason(t, "game,date,player,points\n"+rows[1])
		if (first.Games[0].Identity == second.Games[0].Identity) != same {
			t.Errorf("%q: want the same to be %v", rows, same)
		}
	}
}

func TestASeasonHasAtMostSoManyGames(t *testing.T) {
	var text strings.Builder
	text.WriteString("game,player,points\n")
	for game := range sheet.MaxGames {
		fmt.Fprintf(&text, "%d,A,0\n", game)
	}
	if season := mustReadSeason(t, text.String()); len(season.Games) != sheet.MaxGames {
		t.Errorf("got %d games", len(season.Games))
	}
	_, err := sheet.ReadSeason(fileOf(text.String()+"one more,A,0"), options(""))
	_ = refusalOf(t, err, domain.TooLarge)
}
