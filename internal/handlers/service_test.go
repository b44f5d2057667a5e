package handlers_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

const (
	operatorKey = "the-operator's-key"
	readKey     = "the-wall's-key"

	// Bodies that launch the games which most tests need.
	atTable  = `{"rules": {"dice": "table"}, "seats": [{"name": "Alice"}, {"name": "Ben"}]}`
	onScreen = `{"seats": [{"name": "Alice"}, {"name": "Ben"}], "first_seat": 0}`
	invite   = `{"rules": {"dice": "table"}, "seats": [{"kind": "me"}, {"kind": "open"}]}`
)

// service is the whole service in this process, on a real database, with a clock that stands still until it is moved.
type service struct {
	*app.App
	URL    string
	anyone *pigtest.Client

	t      *testing.T
	config app.Config
	server *httptest.Server
	now    atomic.Int64
	log    lockedBuffer
}

// onEach runs a test on SQLite and on PostgreSQL.
func onEach(t *testing.T, test func(t *testing.T, s *service), settings ...func(*app.Config)) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		t.Parallel()
		test(t, open(t, database, settings...))
	})
}

// serve is for a test in which the database plays no part.
func serve(t *testing.T, settings ...func(*app.Config)) *service {
	t.Parallel()
	return open(t, pigtest.SQLiteFile(t), settings...)
}

func withLimits(c *app.Config) { c.Limits = true }

// open also has the database verified when the test ends, whatever the test did to it.
func open(t *testing.T, database string, settings ...func(*app.Config)) *service {
	s := &service{t: t}
	s.now.Store(time.Now().Truncate(time.Second).UnixNano())
	s.config = app.Config{
		Database: database, Version: "test", Log: slog.New(slog.NewJSONHandler(&s.log, nil)), Now: s.Now,
		ServeMetrics: true, OperatorKey: operatorKey, OperatorReadKey: readKey, MaxStreams: 1000,
		WebhookAllow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	}
	for _, set := range settings {
		set(&s.config)
	}
	s.start()
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.Server.ServeHTTP(w, r) }))
	s.URL = s.server.URL
	t.Cleanup(func() {
		s.verify()
		s.Server.CloseStreams()
		s.server.Close()
		pigtest.Check(t, s.Close())
		if log := s.log.String(); strings.Contains(log, `"status":500`) || strings.Contains(log, `"msg":"could not`) {
			t.Errorf("the service logged a failure:\n%s", linesWith(log, `"ERROR"`))
		}
	})
	s.anyone = pigtest.NewClient(t, s.URL, "")
	return s
}

func (s *service) start() {
	var err error
	s.App, err = app.Open(s.t.Context(), s.config)
	pigtest.Check(s.t, err)
	s.Start()
}

// restart stops the service, lets time pass and starts it again. No request may be in flight.
func (s *service) restart(down time.Duration) {
	pigtest.Check(s.t, s.Close())
	s.pass(down)
	s.start()
}

// stopBackgroundWork leaves the service answering requests, with no clock, bot or webhook tended until a restart.
func (s *service) stopBackgroundWork() {
	pigtest.Check(s.t, s.Close())
	var err error
	s.App, err = app.Open(s.t.Context(), s.config)
	pigtest.Check(s.t, err)
}

func (s *service) verify() {
	store, err := repo.Open(context.Background(), repo.Options{Database: s.config.Database, ReadOnly: true, Now: s.Now})
	pigtest.Check(s.t, err)
	_, err = store.Verify(context.Background(), func(wrong error) { s.t.Errorf("verify: %v", wrong) })
	pigtest.Check(s.t, err)
	pigtest.Check(s.t, store.Close())
}

func (s *service) Now() time.Time       { return time.Unix(0, s.now.Load()).UTC() }
func (s *service) pass(d time.Duration) { s.now.Add(int64(d)) }

func (s *service) player(name string) *pigtest.Client { return pigtest.NewPlayer(s.t, s.URL, name) }
func (s *service) operator() *pigtest.Client          { return pigtest.NewClient(s.t, s.URL, operatorKey) }

// pair starts a game between two new accounts.
func (s *service) pair(body string) (alice, ben *pigtest.Client, game api.Game) {
	alice, ben = s.player("Alice"), s.player("Ben")
	return alice, ben, join(ben, alice.Launch(body)).Game()
}

func join(who *pigtest.Client, game api.Game) pigtest.Reply {
	return who.Post("/v1/join", fmt.Sprintf(`{"code": %q}`, *game.JoinCode))
}

// bank reports a whole turn by its points.
func bank(who *pigtest.Client, id string, points int) api.MoveResult {
	return who.Play(id, "turns", fmt.Sprintf(`{"points": %d}`, points)).Move()
}

// await waits until a game is as wanted.
func (s *service) await(id, what string, wanted func(api.Game) bool) (game api.Game) {
	s.t.Helper()
	pigtest.Eventually(s.t, what, func() bool {
		game = s.anyone.Game(id)
		return wanted(game)
	})
	return game
}

func abandoned(game api.Game) bool { return game.Status == "abandoned" }
func finished(game api.Game) bool  { return game.Status == "finished" }

func scores(game api.Game) []int { return each(game.Seats, func(s api.Seat) int { return s.Score }) }
func names(game api.Game) []string {
	return each(game.Seats, func(s api.Seat) string { return s.Name })
}

func types(events []api.Event) []string {
	return each(events, func(e api.Event) string { return e.Type })
}

func each[From, To any](from []From, convert func(From) To) (to []To) {
	for _, item := range from {
		to = append(to, convert(item))
	}
	return to
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	pigtest.Equal(t, got, want)
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	pigtest.Contains(t, text, part)
}

func lacks(t *testing.T, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Fatalf("%q is in %.2000q", part, linesWith(text, part))
	}
}

func linesWith(text, part string) (found string) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, part) {
			found += line
		}
	}
	return found
}

// atOnce sends requests together, and gives their replies.
func atOnce(n int, send func(i int) pigtest.Reply) []pigtest.Reply {
	replies := make([]pigtest.Reply, n)
	var all sync.WaitGroup
	for i := range replies {
		all.Go(func() { replies[i] = send(i) })
	}
	all.Wait()
	return replies
}

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	pigtest.Check(t, err)
	return data
}

func vectors[T any](t *testing.T, path string) (all []T) {
	for lines := json.NewDecoder(bytes.NewReader(readFile(t, path))); lines.More(); {
		var line T
		pigtest.Check(t, lines.Decode(&line))
		all = append(all, line)
	}
	if len(all) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return all
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
