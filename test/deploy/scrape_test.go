package deploy_test

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/grafana/grafana-foundation-sdk/go/prometheus"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func get(t *testing.T, address string) []byte {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	pigtest.Check(t, err)
	reply, err := http.DefaultClient.Do(request)
	pigtest.Check(t, err)
	defer func() { _ = reply.Body.Close() }()
	body, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK {
		t.Fatalf("GET %s: %d %v %s", address, reply.StatusCode, err, body)
	}
	return body
}

// startPrometheus runs it on the committed settings, only faster, and gives a way to ask for a query's values.
func startPrometheus(t *testing.T, first, second string) func(query string) []float64 {
	t.Helper()
	rules, err := filepath.Abs("prometheus/rules.yml")
	pigtest.Check(t, err)
	settings := pigtest.Adapted(t, "prometheus/prometheus.yml", "15s", "1s", "rules.yml", strconv.Quote(rules), "pig1:9100", first, "pig2:9100", second)
	addr := pigtest.FreeAddr()
	pigtest.Start(t, pigtest.Program(t, "prometheus", "--config.file", settings, "--storage.tsdb.path", t.TempDir(), "--web.listen-address", addr))
	pigtest.Eventually(t, "Prometheus is ready", func() bool { return pigtest.Status("http://"+addr+"/-/ready") == http.StatusOK })

	return func(query string) (values []float64) {
		var reply struct {
			Data struct{ Result []struct{ Value [2]any } }
		}
		query = url.QueryEscape(strings.ReplaceAll(query, "$__rate_interval", "1m"))
		pigtest.Check(t, json.Unmarshal(get(t, "http://"+addr+"/api/v1/query?query="+query), &reply))
		for _, series := range reply.Data.Result {
			value, err := strconv.ParseFloat(series.Value[1].(string), 64)
			pigtest.Check(t, err)
			values = append(values, value)
		}
		return values
	}
}

// playOne plays a short game to its end, with a seat at each instance, and is refused once.
func playOne(callers [2]*pigtest.Client) {
	game := callers[0].Launch(`{"rules": {"target": 20}, "seats": [{"name": "Alice"}, {"name": "Ben"}]}`)
	callers[1].Play(game.ID, "hold", "").Refused(http.StatusConflict, "nothing_to_hold")
	pigtest.PlayOut(game, callers[:]...)
}

// seekOne has a new player get a game against a bot, and delete the account.
func seekOne(t *testing.T, url string) {
	seeker := pigtest.NewPlayer(t, url, "Seeker")
	seek := pigtest.Read[api.Seek](seeker.Post("/v1/seeks", `{"bot_after": 0}`))
	seeker.Get("/v1/seeks/" + seek.ID + "?wait=30").Want(http.StatusOK)
	seeker.Do("DELETE", "/v1/players/me", "").Want(http.StatusNoContent)
}

func TestEveryQueryHasDataFromTwoInstancesUnderLoad(t *testing.T) {
	database, metrics := pigtest.PostgresURL(t), [2]string{pigtest.FreeAddr(), pigtest.FreeAddr()}
	first := pigtest.Serve(t, pigtest.Options{Database: database, Env: []string{"PIG_METRICS_ADDR=" + metrics[0]}})
	second := pigtest.Serve(t, pigtest.Options{Database: database, Env: []string{"PIG_METRICS_ADDR=" + metrics[1]}})
	ask := startPrometheus(t, metrics[0], metrics[1])

	alice := pigtest.NewPlayer(t, first.URL, "Alice")
	callers := [2]*pigtest.Client{alice, alice.At(second.URL)}
	for range 3 {
		alice.Launch(`{"seats": [{"kind": "me"}]}`)
	}
	alice.Launch(`{"seats": [{"kind": "me"}, {"kind": "open"}]}`)

	queries := map[string]string{}
	for _, panel := range panels(t) {
		for i, target := range panel.Targets {
			queries[*panel.Title+strings.Repeat(", next", i)] = target.(*prometheus.Dataquery).Expr
		}
	}
	// An alert on a misspelt name or label would never fire, and its unit test would not notice.
	selectors := regexp.MustCompile(`\w+\{job="pig"[^}]*\}`).FindAllString(pigtest.ReadText(t, "prometheus/rules.yml"), -1)
	if len(selectors) == 0 {
		t.Fatal("found no selector in the rules")
	}
	for _, selector := range selectors {
		queries[selector] = selector
	}

	finished, empty := 0, maps.Clone(queries)
	for limit := time.Now().Add(time.Minute); len(empty) > 0; {
		if time.Now().After(limit) {
			t.Fatalf("no data for %q", slices.Sorted(maps.Keys(empty)))
		}
		seekOne(t, first.URL)
		playOne(callers)
		finished++
		maps.DeleteFunc(empty, func(_, query string) bool {
			values := ask(query)
			return len(values) > 0 && !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
		})
	}
	t.Logf("%d queries had data after %d games", len(queries), finished)

	pigtest.Eventually(t, "both instances are scraped after the last game", func() bool {
		all := ask(`sum by (instance) (pig_games{status="finished"})`)
		return slices.Equal(all, []float64{float64(finished), float64(finished)})
	})
	pigtest.Eventually(t, "the last seeker's game has gone with its account", func() bool {
		return slices.Equal(ask(`sum by (instance) (pig_games{status="playing"})`), []float64{3, 3})
	})
	for title, want := range map[string]int{"Instances up": 2, "Database": 1, "Errors": 0, "In play": 3, "Waiting": 1, "Finished": finished} {
		if got := ask(queries[title]); !slices.Equal(got, []float64{float64(want)}) {
			t.Errorf("the panel %s shows %v, want %d", title, got, want)
		}
	}

	check := pigtest.Program(t, "promtool", "check", "metrics")
	check.Stdin = bytes.NewReader(get(t, "http://"+metrics[0]+"/metrics"))
	succeed(t, check)
}
