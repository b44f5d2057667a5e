package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"time"

	"example.com/pig/internal/pigtest"
)

// botGames says that one game in so many is against a bot.
const botGames = 5

// evening runs the service as an operator would: behind a proxy, with rate limits on, and a webhook for turns and results.
func (b *bench) evening(ctx context.Context, row string) error {
	operatorKey := randomKeys()
	metricsAddr := pigtest.FreeAddr()
	service, err := b.serve(ctx, b.newFile(), "PIG_RATE_LIMITS=on", "PIG_TRUSTED_PROXIES=127.0.0.0/8", "PIG_WEBHOOK_ALLOW=127.0.0.0/8",
		"PIG_MAX_STREAMS=1000000", "PIG_OPERATOR_KEY="+operatorKey, "PIG_METRICS_ADDR="+metricsAddr)
	if err != nil {
		return err
	}
	defer service.stop()
	lags := &samples{}
	receiver := httptest.NewServer(receiveWebhooks(lags))
	defer receiver.Close()
	proxy, err := newProxy(ctx, service.addr)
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
			return saveProfile(ctx, metricsAddr, b.length, filepath.Join(b.profiles, row+".prof"))
		}
	}
	// Each guest has two streams, and a game against a bot has one guest.
	return b.crowdOut(ctx, row, venue{server: service, admit: proxy.admit, socketsAGame: 4 - 2.0/botGames, webhookLags: lags}, profile)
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
	addr  string
	conns chan *conn
}

func newProxy(ctx context.Context, addr string) (*proxy, error) {
	const connections = 256
	p := &proxy{addr: addr, conns: make(chan *conn, connections)}
	for range connections {
		c, err := dial(ctx, addr)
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

func (p *proxy) admit(ctx context.Context, game int) (guests []guest, err error) {
	seeks := []string{`{"rules":{"move_seconds":60}}`, `{"rules":{"move_seconds":60}}`}
	if game%botGames == botGames-1 {
		// A clock of its own keeps it from meeting another who wants a bot.
		seeks = []string{fmt.Sprintf(`{"rules":{"move_seconds":%d},"bot_after":0}`, 61+game)}
	}
	for i, seek := range seeks {
		a := &app{ctx: ctx, proxy: p, seek: seek, found: make(chan []byte, 1)}
		a.address = fmt.Sprintf("11.%d.%d.%d", game/256, game%256, 1+i)
		if err := a.signUp(); err != nil {
			return nil, err
		}
		guests = append(guests, a)
	}
	return guests, nil
}

// app is a guest of the service: an account that seeks its games, hears of them in its feed, and follows each on a stream.
type app struct {
	caller
	ctx   context.Context
	proxy *proxy
	seek  string
	// myTurn is what an event's turn has when this account is to move.
	myTurn []byte
	// found has the feed's item for each new game. It is closed when the feed fails, with feedErr.
	found   chan []byte
	feedErr error

	game    string
	withBot bool
	version int
	events  *stream
}

func (a *app) signUp() error {
	player, err := a.proxy.post(a.caller, "/v1/players", `{"name":"Guest"}`, http.StatusCreated)
	if err != nil {
		return err
	}
	a.token, a.myTurn = textAfter(player, `"token":"`), []byte(textAfter(player, `"id":"`))
	feed, err := openStream(a.ctx, a.proxy.addr, a.caller, "/v1/players/me/stream")
	if err == nil {
		go a.readFeed(feed)
	}
	return err
}

func (a *app) readFeed(feed *stream) {
	defer close(a.found)
	for last := ""; ; {
		item, err := feed.next()
		if err != nil {
			a.feedErr = err
			return
		}
		if game := textAfter(item, `"game_id":"`); game != last && bytes.Contains(item, []byte(`"status":"playing"`)) {
			last = game
			a.found <- bytes.Clone(item)
		}
	}
}

func (a *app) sit() (string, screen, error) {
	if _, err := a.proxy.post(a.caller, "/v1/seeks", a.seek, http.StatusCreated); err != nil {
		return "", screen{}, err
	}
	item, ok := <-a.found
	if !ok {
		return "", screen{}, errors.Join(errors.New("the feed ended"), a.feedErr)
	}
	a.game, a.withBot = "/v1/games/"+textAfter(item, `"game_id":"`), bytes.Contains(item, []byte(`"kind":"bot"`))
	var err error
	a.events, err = openStream(a.ctx, a.proxy.addr, a.caller, a.game+"/stream")
	if err != nil {
		return "", screen{}, err
	}
	first, err := a.await()
	return a.game, first, err
}

func (a *app) send(action string) error {
	_, err := a.proxy.post(a.caller, a.game+"/"+action, fmt.Sprintf(`{"expected_version":%d}`, a.version), http.StatusOK)
	return err
}

func (a *app) await() (screen, error) {
	for {
		event, err := a.events.next()
		if err != nil {
			return screen{}, err
		}
		if bytes.Contains(event, []byte(`"game_finished"`)) {
			return screen{over: true}, a.events.close()
		}
		a.version = numberAfter(event, `"version":`)
		_, turn, endsAMove := bytes.Cut(event, []byte(`"turn":{`))
		myTurn := bytes.Contains(turn, a.myTurn)
		if endsAMove && (myTurn || !a.withBot) {
			return screen{myTurn: myTurn, total: numberAfter(turn, `"total":`)}, nil
		}
	}
}
