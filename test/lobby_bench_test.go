package test

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
	"example.com/pig/metrics"
)

// caller sends requests without checking the replies against the contract, which would cost more than serving them.
type caller struct {
	http       *http.Client
	url, token string
}

func newCaller(b *testing.B, url string) caller {
	transport := &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true}
	b.Cleanup(transport.CloseIdleConnections)
	return caller{http: &http.Client{Transport: transport}, url: url}
}

// do decodes a reply that must be a success, unless into is nil.
func (c caller) do(b *testing.B, method, path, body string, into any) error {
	request, err := http.NewRequestWithContext(b.Context(), method, c.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+c.token)
	reply, err := c.http.Do(request)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(reply.Body)
	err = errors.Join(err, reply.Body.Close())
	switch {
	case err != nil:
		return err
	case reply.StatusCode/100 != 2:
		return fmt.Errorf("%s %s got %s: %s", method, path, reply.Status, data)
	case into == nil:
		return nil
	default:
		return json.Unmarshal(data, into)
	}
}

// signUpMany makes so many accounts, and gives each to then.
func (c caller) signUpMany(b *testing.B, accounts int, then func(i int, account caller) error) {
	var group errgroup.Group
	group.SetLimit(64)
	for i := range accounts {
		group.Go(func() error {
			var made struct{ Token string }
			if err := c.do(b, http.MethodPost, "/v1/players", `{"name":"Player"}`, &made); err != nil {
				return err
			}
			return then(i, caller{c.http, c.url, made.Token})
		})
	}
	pigtest.Check(b, group.Wait())
}

func reportPercentile(b *testing.B, times []time.Duration, percent int, name string) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)*percent/100].Seconds()*1000, name)
}

// BenchmarkMatchAmongWaitingSeeks times from sending a seek until the opponent's long poll says matched, on another instance
// if there is one. 10,000 others wait: each for rules of its own, or in fives for tables of six. The target is a p99 of 100 ms.
func BenchmarkMatchAmongWaitingSeeks(b *testing.B) {
	const waiting, pairs = 10_000, 300
	for _, together := range []int{1, 5} {
		b.Run(fmt.Sprint("pools of ", together), func(b *testing.B) {
			eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string, instances int) {
				c := serve(b, instances, newDatabase(b))
				newCaller(b, c[0].URL).signUpMany(b, waiting, func(i int, account caller) error {
					return account.do(b, http.MethodPost, "/v1/seeks", fmt.Sprintf(`{"players":6,"rules":{"target":%d}}`, 1+i/together), nil)
				})
				var times []time.Duration
				for b.Loop() {
					for range pairs {
						times = append(times, timeMatch(b, c))
					}
				}
				if left := pigtest.QueryText(b, c[0].Database, "SELECT COUNT(*) FROM seeks WHERE status = 'waiting'"); left != fmt.Sprint(waiting) {
					b.Fatalf("%s seeks were waiting at the end", left)
				}
				reportPercentile(b, times, 50, "p50-ms")
				reportPercentile(b, times, 99, "p99-ms")
			})
		})
	}
}

func timeMatch(b *testing.B, c cluster) time.Duration {
	first, second := newCaller(b, c[0].URL), newCaller(b, c[len(c)-1].URL)
	defer first.http.CloseIdleConnections()
	defer second.http.CloseIdleConnections()
	for _, player := range []*caller{&first, &second} {
		player.signUpMany(b, 1, func(_ int, account caller) error {
			*player = account
			return nil
		})
	}
	var seek api.Seek
	pigtest.Check(b, first.do(b, http.MethodPost, "/v1/seeks", `{}`, &seek))
	heard := make(chan error)
	go func() { heard <- first.do(b, http.MethodGet, "/v1/seeks/"+seek.ID+"?wait=30", "", &seek) }()
	time.Sleep(10 * time.Millisecond) // for the long poll to begin its wait

	sent := time.Now()
	pigtest.Check(b, errors.Join(second.do(b, http.MethodPost, "/v1/seeks", `{}`, nil), <-heard))
	if seek.Status != "matched" {
		b.Fatalf("the first seek is %s", seek.Status)
	}
	return time.Since(sent)
}

// BenchmarkMatchACrowd times from sending 1,000 seeks for one pool at once, to any instance, until all have heard of their games.
func BenchmarkMatchACrowd(b *testing.B) {
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string, instances int) {
		c, crowd := serve(b, instances, newDatabase(b)), make([]caller, 1000)
		newCaller(b, c[0].URL).signUpMany(b, len(crowd), func(i int, account caller) error {
			account.url = c[i%instances].URL
			crowd[i] = account
			return nil
		})
		for b.Loop() {
			var group errgroup.Group
			for _, player := range crowd {
				group.Go(func() error {
					var seek api.Seek
					err := player.do(b, http.MethodPost, "/v1/seeks", `{}`, &seek)
					for err == nil && seek.Status != "matched" {
						err = player.do(b, http.MethodGet, "/v1/seeks/"+seek.ID+"?wait=30", "", &seek)
					}
					return err
				})
			}
			pigtest.Check(b, group.Wait())
		}
		reportMillis(b)
	})
}

// storeGames launches games for a host straight in the database, which is several times faster than by requests.
func storeGames(b *testing.B, database, hostID string, games int) {
	const inAChange = 100
	store, err := repo.Open(b.Context(), repo.Options{Database: database, Now: time.Now, Metrics: metrics.New("").Store})
	pigtest.Check(b, err)
	for range games / inAChange {
		var change repo.Change
		for range inAChange {
			var seed domain.Seed
			_, _ = rand.Read(seed[:]) // never fails
			game, id := store.Games.New(seed), store.NewID()
			setup := domain.Setup{
				HostID: hostID, Rules: domain.DefaultRules(), SeedHash: seed.Hash(),
				Seats: []domain.Seat{{Kind: domain.PlayerSeat, AccountID: hostID}, {Kind: domain.LocalSeat, Name: "Ben"}},
			}
			events, err := domain.Decide(game.Game, domain.Create{ID: id, Setup: setup}, time.Now(), seed.Dice(id))
			pigtest.Check(b, err)
			game.Game = domain.Apply(game.Game, events...)
			change.Steps = append(change.Steps, repo.Step{After: game, Events: events})
		}
		pigtest.Check(b, store.Games.Save(b.Context(), &change))
	}
	pigtest.Check(b, store.Close())
}

// BenchmarkFeedPage times the last 50 games of a feed of 100 and of one of 100,000, each in a database of its own.
// They are asked in turn, so that both meet the same machine. The target is the same time for both.
func BenchmarkFeedPage(b *testing.B) {
	const page, reads = 50, 300
	sizes := []int{100, 100_000}
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string, _ int) {
		readers, paths, times := map[int]caller{}, map[int]string{}, map[int][]time.Duration{}
		for _, games := range sizes {
			instance := serve(b, 1, newDatabase(b))[0]
			host, reader := pigtest.NewPlayer(b, instance.URL, "Host"), newCaller(b, instance.URL)
			reader.token = host.Token
			instance.Kill()
			storeGames(b, instance.Database, host.ID, games)
			instance.Restart()
			var read struct {
				Items  []struct{}
				Cursor string
			}
			for range games / page {
				paths[games] = fmt.Sprintf("/v1/players/me/changes?limit=%d&cursor=%s", page, read.Cursor)
				pigtest.Check(b, reader.do(b, http.MethodGet, paths[games], "", &read))
				if len(read.Items) != page {
					b.Fatalf("a page has %d games", len(read.Items))
				}
			}
			readers[games] = reader
		}
		for b.Loop() {
			for i := range reads * len(sizes) {
				games, start := sizes[i%len(sizes)], time.Now()
				pigtest.Check(b, readers[games].do(b, http.MethodGet, paths[games], "", nil))
				times[games] = append(times[games], time.Since(start))
			}
		}
		for _, games := range sizes {
			reportPercentile(b, times[games], 50, fmt.Sprintf("p50-ms-of-%d", games))
		}
	})
}

// BenchmarkIdleFeedStreams gives each stream an account of its own with one game, and reports the worst of its runs.
// The target is under 64 KiB a stream.
func BenchmarkIdleFeedStreams(b *testing.B) {
	const resident = "process_resident_memory_bytes"
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string, _ int) {
		memory := 0
		for b.Loop() {
			c, tokens := serve(b, 1, newDatabase(b)), make([]string, manyStreams)
			newCaller(b, c[0].URL).signUpMany(b, manyStreams, func(i int, account caller) error {
				tokens[i] = account.token
				return account.do(b, http.MethodPost, "/v1/games", endless, nil)
			})
			c[0].Restart() // a new process has no spare memory for the streams to hide in
			before := c.metric(b, resident)
			var streams []*wire
			for _, token := range tokens {
				stream := dial(b, c[0].URL).send("GET /v1/players/me/stream HTTP/1.1\r\nHost: pig\r\nAuthorization: Bearer %s\r\n\r\n", token)
				_, _, err := pigtest.ReadStream(&http.Response{Body: io.NopCloser(stream.reply(http.StatusOK))}).NextChange()
				pigtest.Check(b, err)
				streams = append(streams, stream)
			}
			c.awaitMetric(b, "pig_open_streams", manyStreams)
			memory = max(memory, c.metric(b, resident)-before)
			closeAll(b, streams)
			c[0].Kill()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(memory)/manyStreams/1024, "resident-KiB/stream")
	})
}
