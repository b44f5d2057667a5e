package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"syscall"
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
			service, err := b.serve(ctx, database, "PIG_MAX_STREAMS=1000000")
			if err != nil {
				return err
			}
			s.servers = append(s.servers, service)
			open, closeAll := context.WithCancel(ctx)
			defer closeAll()
			took, refusals, err := comeBack(open, service, watchers)
			b.results.add(row, allBack, (service.ready+took).Seconds()*1000)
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

// comeBack opens all the streams at once: the service is held still while they ask, so the
// clients' own speed does not count. One that is refused tries again a second later, as a browser does.
func comeBack(ctx context.Context, service *server, watchers []watcher) (took time.Duration, refusals int64, err error) {
	if err := service.command.Process.Signal(syscall.SIGSTOP); err != nil {
		return 0, 0, err
	}
	asking, stopAsking := context.WithTimeout(ctx, 10*time.Second) // the system queues only so many connections
	defer stopAsking()
	var (
		asked, refused atomic.Int64
		all            errgroup.Group
	)
	for _, w := range watchers {
		all.Go(func() error {
			s, err := askForStream(ctx, service.addr, w.caller, w.path)
			if asked.Add(1) == int64(len(watchers)) {
				stopAsking()
			}
			if err == nil {
				err = s.awaitStart()
			}
			for tries := 0; err != nil && tries < int(patience.Seconds()) && sleep(ctx, time.Second) == nil; tries++ {
				refused.Add(1)
				_, err = openStream(ctx, service.addr, w.caller, w.path)
			}
			return err
		})
	}
	<-asking.Done()
	began := time.Now()
	err = errors.Join(service.command.Process.Signal(syscall.SIGCONT), all.Wait())
	return time.Since(began), refused.Load(), err
}
