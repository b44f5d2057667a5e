package test

import (
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestABadNetworkLosesAndDoublesNothing(t *testing.T) {
	const games, accounts, target = 200, 40, 20
	eachDeployment(t, func(t *testing.T, c cluster, mishap func()) {
		proxy, all := newBadProxy(t, c.urls()), newPhones(t, c)
		all.urls = []string{proxy.url}
		var players [accounts]*phone
		for i := range players {
			players[i] = all.signUp()
		}
		var tables [games]struct {
			*match
			streamed, polled []api.Event
		}
		clients := newCrew(t)
		for i := range tables {
			clients.run(func() (err error) {
				table, host, guest := &tables[i], players[i%accounts], players[(i+1)%accounts]
				if table.match, err = newMatch(host, guest, target); err != nil {
					return err
				}
				id := table.game.ID
				clients.run(func() error { return all.stream(id, func(e api.Event) { table.streamed = append(table.streamed, e) }) })
				clients.run(func() error { return guest.poll(id, func(e api.Event) { table.polled = append(table.polled, e) }) })
				return table.playOut()
			})
		}
		// A game takes about 15 moves, so both mishaps fall in the thick of play.
		for _, moves := range []int64{2 * games, 5 * games} {
			clients.until("the games are under way", func() bool { return all.moves.Load() >= moves })
			mishap()
		}
		clients.wait()
		proxy.strays.Wait()

		reader := pigtest.NewClient(t, c[0].URL, "")
		for _, table := range &tables {
			log := table.checkLog(t, reader)
			sameEvents(t, "the streamed events", table.streamed, log)
			sameEvents(t, "the polled events", table.polled, log)
		}
		c.verify(t, games)

		t.Logf("%v; %v", all, proxy)
		for f := range none {
			if proxy.requests[f].Load() == 0 || proxy.replies[f].Load() == 0 {
				t.Errorf("the proxy never used fault %d", f)
			}
		}
		if all.replayed.Load() == 0 || proxy.cutStreams.Load() == 0 {
			t.Error("no move was replayed or no stream was cut, so the test has shown little")
		}
	})
}
