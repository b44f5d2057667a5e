package main

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// watcher is a stream that will want to come back: who had it open, and where it had got to.
type watcher struct {
	caller
	path string
}

// restart times how long it takes from a start until every player has both streams back: the feed's, and the game's.
func (b *bench) restart(onPostgres bool) func(ctx context.Context, row string) error {
	return func(ctx context.Context, row string) error {
		s := &setup{row: row}
		return b.withDatabase(s, onPostgres, func(database string) error {
			watchers, err := b.watchersBeforeRestart(ctx, database)
			if err != nil {
				return err
			}
			began := time.Now()
			service, err := b.serve(ctx, database, "PIG_MAX_STREAMS=1000000")
			if err != nil {
				return err
			}
			s.servers = append(s.servers, service)
			open, closeAll := context.WithCancel(ctx)
			defer closeAll()
			refusals, err := comeBack(open, service.addr, watchers)
			b.results.add(row, allBack, time.Since(began).Seconds()*1000)
			b.results.add(row, streamsBack, float64(len(watchers)))
			b.results.add(row, refusedFirst, float64(refusals))
			return err
		})
	}
}

// watchersBeforeRestart has two players for each table, each with a game in play, and stops the service.
func (b *bench) watchersBeforeRestart(ctx context.Context, database string) ([]watcher, error) {
	service, err := b.serve(ctx, database)
	if err != nil {
		return nil, err
	}
	defer service.stop()
	watchers := make([]watcher, 4*b.tables)
	var players errgroup.Group
	players.SetLimit(b.clients)
	for i := range 2 * b.tables {
		players.Go(func() error {
			h, err := newHost(ctx, service.addr, b.key)
			if err != nil {
				return err
			}
			defer func() { _ = h.Close() }()
			if err := h.begin(); err != nil {
				return err
			}
			err = h.get("/v1/players/me/changes", "", http.StatusOK)
			watchers[2*i] = watcher{h.caller, "/v1/players/me/stream?cursor=" + textAfter(h.body, `"cursor":"`)}
			watchers[2*i+1] = watcher{h.caller, fmt.Sprint(h.game, "/stream?after=", h.version)}
			return err
		})
	}
	return watchers, players.Wait()
}

// comeBack opens all the streams at once. One that is refused tries again a second later, as a browser does.
func comeBack(ctx context.Context, addr string, watchers []watcher) (refusals int64, err error) {
	var (
		refused atomic.Int64
		all     errgroup.Group
	)
	giveUpAt := time.Now().Add(patience)
	for _, w := range watchers {
		all.Go(func() error {
			for {
				_, err := openStream(ctx, addr, w.caller, w.path)
				if err == nil || time.Now().After(giveUpAt) {
					return err
				}
				refused.Add(1)
				if err := sleep(ctx, time.Second); err != nil {
					return err
				}
			}
		})
	}
	err = all.Wait()
	return refused.Load(), err
}
