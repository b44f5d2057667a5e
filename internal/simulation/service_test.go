package simulation

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

const operatorKey = "the-operator's-own-long-key"

// service is the whole service in this process, with a clock that stands still until it is moved.
type service struct {
	t        *testing.T
	database string
	clock    atomic.Int64
	app      *app.App
	server   *httptest.Server
	client   *http.Client
	// starts counts the times that it was started.
	starts int
	backup *backup
}

// A backup is a copy of the database, and how much the world had done by then.
type backup struct {
	database string
	changes  int
}

func newService(t *testing.T, database string) *service {
	s := &service{t: t, database: database}
	s.clock.Store(time.Now().Truncate(time.Second).UnixNano())
	s.start()
	return s
}

func (s *service) close() {
	s.stop()
	s.discard(s.database)
	if s.backup != nil {
		s.discard(s.backup.database)
	}
}

func (s *service) now() time.Time       { return time.Unix(0, s.clock.Load()).UTC() }
func (s *service) pass(d time.Duration) { s.clock.Add(int64(d)) }

func (s *service) start() {
	opened, err := app.Open(s.t.Context(), app.Config{
		Database: s.database, Version: "simulation", Now: s.now,
		Log:          slog.New(slog.NewTextHandler(failOnWrite{s.t}, &slog.HandlerOptions{Level: slog.LevelError})),
		ServeMetrics: true, OperatorKey: operatorKey, MaxStreams: 1000,
		WebhookAllow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	})
	pigtest.Check(s.t, err)
	opened.Start()
	s.app, s.server = opened, httptest.NewServer(opened.Server)
	s.client = s.server.Client()
	s.starts++
}

func (s *service) stop() {
	if s.app == nil {
		return
	}
	s.app.Server.CloseStreams()
	s.server.Close()
	err := s.app.Close()
	s.app = nil
	pigtest.Check(s.t, err)
}

// copyDatabase gives the name of a new copy. The service must be stopped.
func (s *service) copyDatabase() string {
	server, name := postgresParts(s.database)
	if server == nil {
		file := pigtest.SQLiteFile(s.t)
		pigtest.Exec(s.t, s.database, "VACUUM INTO '"+file+"'")
		return file
	}
	first, _, _ := strings.Cut(name, "_")
	copyName := fmt.Sprint(first, "_", s.starts)
	pigtest.Exec(s.t, server.JoinPath("postgres").String(), "CREATE DATABASE "+copyName+" TEMPLATE "+name)
	return server.JoinPath(copyName).String()
}

// discard drops a PostgreSQL database, or a long run would fill the disk. SQLite's files go with the test's folder.
func (s *service) discard(database string) {
	if server, name := postgresParts(database); server != nil {
		pigtest.Exec(s.t, server.JoinPath("postgres").String(), "DROP DATABASE "+name+" WITH (FORCE)")
	}
}

// postgresParts splits a database's URL. For a SQLite file the server is nil.
func postgresParts(database string) (server *url.URL, name string) {
	server, err := url.Parse(database)
	if err != nil || server.Scheme != "postgres" {
		return nil, ""
	}
	name, server.Path = strings.TrimPrefix(server.Path, "/"), "/"
	return server, name
}

type failOnWrite struct{ t *testing.T }

func (f failOnWrite) Write(line []byte) (int, error) {
	f.t.Errorf("the service logged %s", line)
	return len(line), nil
}
