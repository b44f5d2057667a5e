package noisy

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"example.com/pig/api"
)

// crowdedSeats gives the JSON of so many local seats, with names and ids as long as they may be.
func crowdedSeats(seats int, label string) []string {
	var all []string
	for seat := range seats {
		name := fmt.Sprint(label, " ", seat)
		all = append(all, fmt.Sprintf(`"name":%q,"external_id":%q`,
			name+strings.Repeat("豚", 64-len(name)), name+strings.Repeat("豚", 128-len(name))))
	}
	return all
}

func crowdedGame(seats int) string {
	return `{"rules":{"dice":"table"},"seats":[{` + strings.Join(crowdedSeats(seats, "Player"), "},{") + `}]}`
}

// untilFloodsEnd sends one request after another on so many goroutines, and counts the replies with a status.
// Any other reply must be a 429.
func (s *street) untilFloodsEnd(atOnce, status int, send func(worker int) reply) (passed float64) {
	var count atomic.Int64
	inParallel(atOnce, atOnce, func(worker int) {
		for s.flooding.Err() == nil {
			switch r := send(worker); r.status {
			case status:
				count.Add(1)
			case http.StatusTooManyRequests:
				time.Sleep(10 * time.Millisecond)
			default:
				s.b.Errorf("a flood got %d: %.200s", r.status, r.body)
				return
			}
		}
	})
	return float64(count.Load())
}

// floodsLaunches is 16 accounts at one address. With -length 60s they meet its quota of storage.
func floodsLaunches(s *street) func() {
	hosts, game := s.household(16), crowdedGame(80)
	return func() {
		s.report("launches", s.untilFloodsEnd(len(hosts), http.StatusCreated, func(i int) reply {
			return hosts[i].ask("POST", "/v1/games", game)
		}))
		s.report("database-MiB", s.databaseMiB())
	}
}

// leaveUnread opens 490 streams from one address, and reads none. Those that the gate turns away or cuts off stay so.
func leaveUnread(readers []*caller, path string) {
	s := readers[0].street
	var bodies [490]io.Closer
	inParallel(len(bodies), len(bodies), func(i int) {
		if stream, err := readers[i%len(readers)].send(s.flooding, "GET", path, ""); err == nil { //nolint:bodyclose // it is closed below
			bodies[i] = stream.Body
		}
	})
	<-s.flooding.Done()
	for _, body := range bodies {
		if body != nil {
			_ = body.Close()
		}
	}
}

func leavesFeedsUnread(s *street) func() {
	hosts, game := s.household(10), crowdedGame(100)
	inParallel(100*len(hosts), 4, func(i int) { hosts[i%len(hosts)].create(game) })
	return func() { leaveUnread(hosts, "/v1/players/me/stream") }
}

// leavesEventsUnread has a game whose every event renames 100 seats.
func leavesEventsUnread(s *street) func() {
	readers := s.household(10)
	game := "/v1/games/" + readers[0].create(crowdedGame(100)).ID
	for round := range 120 {
		seats := crowdedSeats(100, fmt.Sprint("Round ", round))
		for i := range seats {
			seats[i] = fmt.Sprintf(`{"index":%d,%s}`, i, seats[i])
		}
		readers[0].must(http.StatusOK, "PATCH", game, `{"seats":[`+strings.Join(seats, ",")+`]}`)
	}
	return func() { leaveUnread(readers, game+"/stream") }
}

// readsHugeStandings hosts 6,000 finished games of 100 seats, in which no name comes twice.
func readsHugeStandings(s *street) func() {
	host := s.player()
	inParallel(6000, 4, func(game int) { host.importSheet(wonAtOnce(game * 100)) })
	return func() {
		first := host.ask("GET", "/v1/players/me/standings", "")
		if first.status == http.StatusServiceUnavailable {
			s.b.Log("MISSED: the standings took longer than a request may wait for the database")
			return
		}
		if lines := len(decode[api.Standings](s.b, first).Items); lines != 10_000 {
			s.b.Errorf("a page has %d lines", lines)
		}
		s.report("standings-ms", millis(first.took))
	}
}

func guessesOperatorKeys(s *street) func() {
	guesser := s.stranger()
	guesser.token = "a-guess-at-the-key"
	return func() {
		s.reportWithin("keys-tried", s.untilFloodsEnd(8, http.StatusUnauthorized, func(int) reply {
			return guesser.ask("GET", "/v1/operator/summary", "")
		}), 20+length.Seconds()/10)
	}
}

// forgesAddresses guesses join codes from a peer that is not declared, and gives another address each time.
func forgesAddresses(s *street) func() {
	forger := s.stranger()
	forger.client = clientAt("127.0.0.2")
	var sent atomic.Int64
	return func() {
		s.reportWithin("codes-tried", s.untilFloodsEnd(8, http.StatusNotFound, func(int) reply {
			n := sent.Add(1)
			return forger.ask("GET", "/v1/join/AAAAAAAA", "", "X-Forwarded-For", fmt.Sprintf("2001:db8:%x:%x::1", n>>16, n&0xffff))
		}), 10*(90+length.Seconds()/3))
	}
}
