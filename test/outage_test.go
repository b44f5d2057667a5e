package test

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	_ "modernc.org/sqlite"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func wantUnavailable(t *testing.T, reply pigtest.Reply) {
	t.Helper()
	reply.Refused(http.StatusServiceUnavailable, "unavailable")
	if seconds, err := strconv.Atoi(reply.Header.Get("Retry-After")); err != nil || seconds < 1 {
		t.Errorf("Retry-After is %q", reply.Header.Get("Retry-After"))
	}
}

// survivesOutage rolls until the database fails, and goes on once it is mended.
func survivesOutage(t *testing.T, c cluster, fail, mend func()) {
	const mostRolls = 2000
	host := pigtest.NewPlayer(t, c[0].URL, "Host")
	m := &match{game: host.Launch(endless)}
	m.start = m.game.Version
	// A roll that was refused is sent again with the same key.
	roll := func() pigtest.Reply {
		reply := host.Play(m.game.ID, "roll", "", "Idempotency-Key", fmt.Sprint("roll-", len(m.acknowledged)))
		if reply.Status == http.StatusOK {
			m.acknowledged = append(m.acknowledged, reply.Move().Events...)
		}
		return reply
	}
	roll().Want(http.StatusOK)

	fail()
	reply := roll()
	for reply.Status == http.StatusOK && len(m.acknowledged) < mostRolls {
		reply = roll()
	}
	wantUnavailable(t, reply)
	pigtest.Eventually(t, "readiness fails", func() bool { return host.Get("/readyz").Status == http.StatusServiceUnavailable })
	host.Get("/healthz").Want(http.StatusOK)
	c.awaitMetric(t, "pig_database_up", 0)

	mend()
	pigtest.Eventually(t, "readiness returns", func() bool { return host.Get("/readyz").Status == http.StatusOK })
	pigtest.Eventually(t, "a roll is taken", func() bool { return roll().Status == http.StatusOK })
	m.checkLog(t, host)
	c[0].Restart()
	m.checkLog(t, host.At(c[0].URL))
	c.verify(t, 1)
}

func TestTheServiceOutlivesPostgreSQL(t *testing.T) {
	t.Parallel()
	postgres, database := ownDatabase(t)
	c := serve(t, 1, database)
	other := pigtest.NewPlayer(t, c[0].URL, "Other")
	survivesOutage(t, c, func() {
		pigtest.Check(t, postgres.Stop())
		wantUnavailable(t, other.Post("/v1/games", endless))
		wantUnavailable(t, other.Post("/v1/players", `{"name":"Late"}`))
	}, func() { pigtest.Check(t, postgres.Start()) })
}

// jam takes a SQLite file's write lock, so that moves pile up.
func jam(t *testing.T, file string) (release func()) {
	db, err := sql.Open("sqlite", "file:"+file+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	pigtest.Check(t, err)
	t.Cleanup(func() { pigtest.Check(t, db.Close()) })
	tx, err := db.BeginTx(context.WithoutCancel(t.Context()), nil)
	pigtest.Check(t, err)
	return func() { pigtest.Check(t, tx.Rollback()) }
}

func TestOverloadIsShed(t *testing.T) {
	const requests = 1300 // more than the service works on at once
	c := serve(t, 1, pigtest.SQLiteFile(t))
	host := pigtest.NewPlayer(t, c[0].URL, "Host")
	id := host.Launch(endless).ID
	var (
		replies [requests]pigtest.Reply
		shed    atomic.Bool
	)
	release, clients := jam(t, c[0].Database), newCrew(t)
	for i := range replies {
		clients.run(func() (err error) {
			replies[i], err = host.Try(http.MethodPost, "/v1/games/"+id+"/roll", "")
			// A move that waits out the jam gets a 503 too, but one that blames the database.
			shed.CompareAndSwap(false, strings.Contains(replies[i].Problem().Detail, "busy"))
			return err
		})
	}
	clients.until("a request is shed", shed.Load)
	host.Get("/healthz").Want(http.StatusOK)
	release()
	clients.wait()

	log, accepted := host.Log(id), 0
	for _, reply := range &replies {
		if reply.Status != http.StatusOK {
			wantUnavailable(t, reply)
			continue
		}
		accepted++
		move := pigtest.Read[api.MoveResult](reply)
		sameEvents(t, "a move's events", move.Events, log[move.Events[0].Version-1:move.Game.Version])
	}
	if stored := count(log, "rolled"); stored != accepted || accepted == 0 {
		t.Errorf("%d rolls were accepted, and %d stored", accepted, stored)
	}
	host.Play(id, "roll", "").Want(http.StatusOK)
}
