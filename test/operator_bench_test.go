package test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
)

// BenchmarkSearch asks a database of 100,000 accounts and one of 1,000,000 in turn, for a full page,
// for one account and for none. The target is a ratio of 1.3 at most.
func BenchmarkSearch(b *testing.B) {
	sizes, texts := []int{100_000, 1_000_000}, map[string]string{"page": "player+5", "one": "player+54321+x", "none": "quentin"}
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string, _ int) {
		var operators []caller
		for _, accounts := range sizes {
			instance := serve(b, 1, newDatabase(b), "PIG_OPERATOR_KEY="+operatorKey)[0]
			instance.Kill()
			storeAccounts(b, instance.Database, accounts)
			instance.Restart()
			operator := newCaller(b, instance.URL)
			operator.token = operatorKey
			operators = append(operators, operator)
		}
		for b.Loop() {
			for name, text := range texts {
				var times [2][]time.Duration
				for i := range 400 {
					var page struct{ Items []struct{} }
					start := time.Now()
					pigtest.Check(b, operators[i%2].do(b, http.MethodGet, "/v1/operator/players?q="+text, "", &page))
					times[i%2] = append(times[i%2], time.Since(start))
					if want := map[string]int{"page": 50, "one": 1}[name]; len(page.Items) != want {
						b.Fatalf("%s found %d accounts, want %d", text, len(page.Items), want)
					}
				}
				reportPercentile(b, times[0], 50, name+"-small-ms")
				reportPercentile(b, times[1], 50, name+"-large-ms")
			}
		}
	})
}

// storeAccounts writes rows such as the service writes, since a million requests would take too long.
func storeAccounts(b *testing.B, database string, accounts int) {
	asBytes := "CAST(%s AS BLOB)"
	if repo.IsPostgres(database) {
		asBytes = "convert_to(%s, 'UTF8')"
	}
	pigtest.Exec(b, database, fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		INSERT INTO players (id, public_id, name, state, rating, rated_games, rated_wins)
		SELECT n, 'id' || n, 'Player ' || n || ' X', 'active', 1500, 0, 0 FROM numbers`, accounts))
	pigtest.Exec(b, database, "INSERT INTO search_terms (term, player_id) SELECT "+fmt.Sprintf(asBytes, "lower(name)")+", id FROM players")
}

// BenchmarkSteadyPlay plays the same games every day, on a clock of its own, and keeps them for a week.
// Feeds remember a removal for 90 days, so the file should grow until about day 100, and then no more.
func BenchmarkSteadyPlay(b *testing.B) {
	const day, gamesADay = 24 * time.Hour, 20
	for b.Loop() {
		var days atomic.Int64
		start, database := time.Now(), pigtest.SQLiteFile(b)
		service, err := app.Open(b.Context(), app.Config{
			Database: database, Log: slog.New(slog.DiscardHandler), KeepFor: 7 * day,
			Now: func() time.Time { return start.Add(time.Duration(days.Load()) * day) },
		})
		pigtest.Check(b, err)
		server := httptest.NewServer(service.Server)
		regular := pigtest.NewPlayer(b, server.URL, "Regular")
		regular.Launch(endless)
		for today := range 201 {
			visitor := pigtest.NewPlayer(b, server.URL, "Visitor")
			for game := range gamesADay {
				host, key := []*pigtest.Client{regular, visitor}[game%2], fmt.Sprint(today, "-", game)
				id := host.Launch(`{"rules":{"dice":"table"},"seats":[{"kind":"me"},{"name":"Ben"}]}`).ID
				host.Play(id, "turns", `{"points":100}`, "Idempotency-Key", key).Want(http.StatusOK)
			}
			days.Add(1)
			pigtest.Check(b, service.Retention.RemoveOld(b.Context()))
			pigtest.Check(b, service.Store.Sweep(b.Context()))
			if today > 0 && today%50 == 0 {
				size, err := strconv.Atoi(pigtest.QueryText(b, database, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))
				pigtest.Check(b, err)
				b.ReportMetric(float64(size)/1024, fmt.Sprintf("KiB-day-%03d", today))
			}
		}
		server.Close()
		pigtest.Check(b, service.Close())
	}
}

// BenchmarkTracedMoves times moves with traces off, sent to a receiver, and sent to one that hangs. The three take turns.
func BenchmarkTracedMoves(b *testing.B) {
	services := map[string]*pigtest.Process{
		"off":     serve(b, 1, pigtest.SQLiteFile(b), "PIG_LOG_LEVEL=info")[0],
		"on":      serveTraced(b, &traces{}),
		"hanging": serveTraced(b, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-b.Context().Done() })),
	}
	hosts, paths, times := map[string]caller{}, map[string]string{}, map[string][]time.Duration{}
	for name, service := range services {
		player, host := pigtest.NewPlayer(b, service.URL, "Host"), newCaller(b, service.URL)
		host.token = player.Token
		hosts[name], paths[name] = host, "/v1/games/"+player.Launch(endless).ID+"/roll"
	}
	for b.Loop() {
		for range 2000 {
			for name, host := range hosts {
				start := time.Now()
				pigtest.Check(b, host.do(b, http.MethodPost, paths[name], "", nil))
				times[name] = append(times[name], time.Since(start))
			}
		}
	}
	for name := range services {
		reportPercentile(b, times[name], 50, name+"-p50-ms")
	}
}
