package noisy

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
)

const (
	mostGames = 10_000
	crowd     = 100
)

// BenchmarkSeasons times the largest seasons, sent by one caller and by a hundred at once, beside the same bystanders.
func BenchmarkSeasons(b *testing.B) {
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		for _, n := range []neighbour{
			{"csv-1000", importsSeason(mostGames/10, exportedCSV)},
			{"csv-10000", importsSeason(mostGames, exportedCSV)},
			{"xlsx-1000", importsSeason(mostGames/10, exportedWorkbook)},
			{"xlsx-10000", importsSeason(mostGames, exportedWorkbook)},
			{"dense-1000", importsSeason(mostGames/10, denseCSV)},
			{"crowd-csv", crowdImports(exportedCSV)},
			{"crowd-xlsx", crowdImports(exportedWorkbook)},
			{"crowd-export", crowdExports},
		} {
			b.Run(n.name, func(b *testing.B) { measure(b, newDatabase(b), n) })
		}
	})
}

// seasonFile makes the file of a season of so many games.
type seasonFile func(s *street, games int) string

// exportedCSV has the columns of an export. Each game has 13 turns and 58 rolls, so that 10,000 nearly fill a file.
func exportedCSV(_ *street, games int) string {
	var text strings.Builder
	text.WriteString("game_id,external_id,played_at,status,variant,target,ending,round,player,rolls,outcome,points,score\n")
	for game := range games {
		about := fmt.Sprintf("%032d,t%[1]d,2026-03-14T19:30:00Z,finished,pig,100,first_to_target", game)
		for round := 1; round <= 7; round++ {
			fmt.Fprintf(&text, "%s,%d,Pupil %d,2 4 6 3,held,15,%d\n", about, round, game%250, 15*round)
			if round < 7 {
				fmt.Fprintf(&text, "%s,%d,Pupil %d,5 2 6 4 1,bust,0,0\n", about, round, 250+game%249)
			}
		}
	}
	return text.String()
}

// exportedWorkbook is the service's own export of those games.
func exportedWorkbook(s *street, games int) string {
	host := s.player()
	host.importSeason("", exportedCSV(s, games))
	return string(host.must(http.StatusOK, "GET", "/v1/exports?format=xlsx", "").body)
}

// denseCSV is the costliest for its size, since nearly every two bytes are a roll. Of these too, 10,000 nearly fill a file.
func denseCSV(_ *street, games int) string {
	var text strings.Builder
	text.WriteString("game,player,rolls\n")
	for game := range games {
		text.WriteString(strings.Repeat(fmt.Sprintf("%d,Ana,%s1\n", game, strings.Repeat("2 ", 45)), 15))
		fmt.Fprintf(&text, "%d,Ana,%s4\n", game, strings.Repeat("6 ", 16))
	}
	return text.String()
}

func (c *caller) importSeason(query, file string) reply {
	return c.must(http.StatusOK, "POST", "/v1/imports/batch?"+query, file, "Content-Type", "application/octet-stream")
}

// wantAll fails the run unless a reply gives this status for each of so many games.
func (s *street) wantAll(games int, status string, r reply) {
	items := decode[api.SeasonImport](s.b, r).Items
	if len(items) != games || slices.ContainsFunc(items, func(item api.ImportedGame) bool { return item.Status != status }) {
		s.b.Errorf("want %d games %s, got %d: %.300s", games, status, len(items), r.body)
	}
}

func importsSeason(games int, makeFile seasonFile) func(*street) func() {
	return func(s *street) func() {
		host, file := s.player(), makeFile(s, games)
		return func() {
			first := host.importSeason("", file)
			s.wantAll(games, "created", first)
			again := host.importSeason("", file)
			s.wantAll(games, "skipped", again)
			s.report("file-MiB", float64(len(file))/(1<<20))
			s.reportWithin("import-s", first.took.Seconds(), 30)
			s.report("again-s", again.took.Seconds())
		}
	}
}

func crowdImports(makeFile seasonFile) func(*street) func() {
	return func(s *street) func() {
		file := makeFile(s, mostGames)
		return s.crowdSends(func(c *caller) reply {
			return c.ask("POST", "/v1/imports/batch", file, "Content-Type", "application/octet-stream")
		})
	}
}

// crowdExports needs a league, whose games anyone may ask for.
func crowdExports(s *street) func() {
	owner := s.player()
	inLeague := "league_id=" + strings.TrimPrefix(owner.largestLeague(), "/v1/leagues/")
	owner.importSeason(inLeague, exportedCSV(s, mostGames))
	return s.crowdSends(func(c *caller) reply { return c.ask("GET", "/v1/exports?format=xlsx&"+inLeague, "") })
}

// crowdSends has a hundred accounts send one request at once. Each must be served, or be told to come back.
func (s *street) crowdSends(send func(*caller) reply) func() {
	callers := make([]*caller, crowd)
	for i := range callers {
		callers[i] = s.player()
	}
	return func() {
		var served atomic.Int64
		began := time.Now()
		inParallel(crowd, crowd, func(i int) {
			switch r := send(callers[i]); r.status {
			case http.StatusOK:
				served.Add(1)
			case http.StatusServiceUnavailable:
			default:
				s.b.Errorf("one of the crowd got %d: %.300s", r.status, r.body)
			}
		})
		if served.Load() == 0 {
			s.b.Error("none of the crowd was served")
		}
		s.report("served", float64(served.Load()))
		s.report("all-s", time.Since(began).Seconds())
	}
}
