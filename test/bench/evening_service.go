package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"time"

	"example.com/pig/internal/pigtest"
)

// botGames says that one game in so many is against a bot.
const botGames = 5

// eveningKind says how an evening's service is run and used.
type eveningKind struct {
	// twoStreams has each player keep a stream of the feed and one of the game, and take whole replies.
	twoStreams bool
	// onPostgres has two instances, with each request and stream at either.
	onPostgres bool
}

// evening runs the service as an operator would: behind a proxy, with rate limits on, and a webhook for turns and results.
func (b *bench) evening(kind eveningKind) func(ctx context.Context, row string) error {
	return func(ctx context.Context, row string) error {
		s := &setup{row: row}
		return b.withDatabase(s, kind.onPostgres, func(database string) error { return b.playEvening(ctx, s, database, kind) })
	}
}

func (b *bench) playEvening(ctx context.Context, s *setup, database string, kind eveningKind) error {
	operatorKey, instances := randomKeys(), 1
	if kind.onPostgres {
		instances = 2
	}
	var addrs []string
	for range instances {
		s.pprof = pigtest.FreeAddr()
		service, err := b.serve(ctx, database, "PIG_RATE_LIMITS=on", "PIG_TRUSTED_PROXIES=127.0.0.0/8", "PIG_WEBHOOK_ALLOW=127.0.0.0/8",
			"PIG_MAX_STREAMS=1000000", "PIG_OPERATOR_KEY="+operatorKey, "PIG_METRICS_ADDR="+s.pprof)
		if err != nil {
			return err
		}
		s.servers, addrs = append(s.servers, service), append(addrs, service.addr)
	}
	lags := &samples{}
	receiver := httptest.NewServer(receiveWebhooks(lags))
	defer receiver.Close()
	proxy, err := newProxy(ctx, addrs...)
	defer proxy.close()
	if err != nil {
		return err
	}
	hook := fmt.Sprintf(`{"url":%q,"events":["turn_ended","game_finished"]}`, receiver.URL)
	if _, err := proxy.post(caller{token: operatorKey}, "/v1/webhooks", hook, http.StatusCreated); err != nil {
		return err
	}
	var profile func(context.Context) error
	if b.profiles != "" {
		profile = func(ctx context.Context) error {
			return saveProfile(ctx, s.pprof, b.length, filepath.Join(b.profiles, s.row+".prof"))
		}
	}
	sockets := 2 - 1.0/botGames // a game against a bot has one guest
	if kind.twoStreams {
		sockets *= 2
	}
	admit := func(ctx context.Context, game int) ([]guest, error) { return proxy.admit(ctx, game, kind.twoStreams) }
	return b.crowdOut(ctx, s.row, venue{setup: s, admit: admit, socketsAGame: sockets, webhookLags: lags}, profile)
}

// receiveWebhooks notes how long after its event each delivery came.
func receiveWebhooks(lags *samples) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, readErr := io.ReadAll(r.Body)
		at, err := time.Parse(time.RFC3339, textAfter(body, `"at":"`))
		if readErr != nil || err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		lags.add(time.Since(at))
		w.WriteHeader(http.StatusNoContent)
	}
}

// proxy stands for an operator's TLS proxy. The guests' requests share its connections, and each stream has its own.
type proxy struct {
	addrs []string
	conns chan *conn
}

func newProxy(ctx context.Context, addrs ...string) (*proxy, error) {
	const connections = 256
	p := &proxy{addrs: addrs, conns: make(chan *conn, connections)}
	for range connections {
		c, err := dial(ctx, p.anyAddr())
		if err != nil {
			return p, err
		}
		p.conns <- c
		// A connection that sends nothing at first is soon closed.
		if err := c.get("/healthz", "", http.StatusOK); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p *proxy) anyAddr() string { return p.addrs[rand.N(len(p.addrs))] }

func (p *proxy) close() {
	for range len(p.conns) {
		_ = (<-p.conns).Close() // the figures are in
	}
}

func (p *proxy) post(from caller, path, body string, want int) ([]byte, error) {
	c := <-p.conns
	defer func() { p.conns <- c }()
	c.caller = from
	err := c.post(path, orderedKeys(), body, want)
	return bytes.Clone(c.body), err
}

func (p *proxy) admit(ctx context.Context, game int, twoStreams bool) (guests []guest, err error) {
	seeks := []string{`{"rules":{"move_seconds":60}}`, `{"rules":{"move_seconds":60}}`}
	if game%botGames == botGames-1 {
		// A clock of its own keeps it from meeting another who wants a bot.
		seeks = []string{fmt.Sprintf(`{"rules":{"move_seconds":%d},"bot_after":0}`, 61+game)}
	}
	for i, seek := range seeks {
		a := &app{ctx: ctx, proxy: p, seek: seek}
		a.address = fmt.Sprintf("11.%d.%d.%d", game/256, game%256, 1+i)
		connect := a.withOneStream
		if twoStreams {
			connect = a.withTwoStreams
		}
		if err := a.signUp(); err != nil {
			return nil, err
		}
		g, err := connect()
		if err != nil {
			return nil, err
		}
		guests = append(guests, g)
	}
	return guests, nil
}
