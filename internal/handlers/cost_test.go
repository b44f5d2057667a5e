package handlers_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

// The tests that count bytes do not run in parallel, since the count is the whole process's.

// longGame imports a finished game of two with so many rounds of busts.
func longGame(host *pigtest.Client, rounds int) api.Game {
	return host.Post("/v1/imports", "Alice,Ben\n"+strings.Repeat("0,0\n", rounds)+"100,\n", "Content-Type", "text/csv").Want(201).Game()
}

func bytesAllocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func bytesInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// reader takes a reply straight from the handler, and calls onWrite in place of sending it.
type reader struct {
	*httptest.ResponseRecorder
	onWrite func(size int)
}

func (r reader) Write(data []byte) (int, error) {
	r.onWrite(len(data))
	return len(data), nil
}

func (reader) SetWriteDeadline(time.Time) error { return nil }

func (s *service) read(ctx context.Context, path, token string, onWrite func(size int)) (status int) {
	request := httptest.NewRequestWithContext(ctx, "GET", path, nil)
	request.RemoteAddr = "127.0.0.1:1"
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	reply := reader{httptest.NewRecorder(), onWrite}
	s.Server.ServeHTTP(reply, request)
	return reply.Code
}

// stall starts n anonymous requests whose readers take nothing until the test ends.
func (s *service) stall(n int, path string) {
	writing := make(chan struct{})
	var requests sync.WaitGroup
	s.t.Cleanup(requests.Wait)
	for range n {
		requests.Go(func() {
			begun := sync.OnceFunc(func() { writing <- struct{}{} })
			defer begun()
			defer func() { // a reply that is cut short ends in this panic, which net/http would catch
				if cause := recover(); cause != http.ErrAbortHandler { //nolint:errorlint // it is never wrapped
					s.t.Errorf("a request did not stall: %v", cause)
				}
			}()
			s.read(s.t.Context(), path, "", func(int) {
				begun()
				<-s.t.Context().Done()
			})
		})
		<-writing
	}
}

func TestLongRepliesAreMadeAPageAtATime(t *testing.T) {
	s := open(t, pigtest.SQLiteFile(t))
	host := s.player("Host")
	route := "/v1/games/" + longGame(host, 20_000).ID
	seats := make([]string, 100)
	for i := range seats {
		seats[i] = fmt.Sprintf(`{"name": "Player %d", "external_id": "%0100d"}`, i, i)
	}
	crowded := `{"rules": {"dice": "table"}, "seats": [` + strings.Join(seats, ",") + `]}`
	for range 300 {
		host.Launch(crowded)
	}
	undone := host.Launch(crowded).ID
	for range 100 { // each win lists all the seats
		bank(host, undone, 100)
		host.Play(undone, "undo", "").Want(200)
	}

	for _, path := range []string{
		route + "/sheet", route + "/sheet?format=csv", route + "/sheet?format=csv&layout=paper", "/v1/exports",
		"/v1/games?limit=1000", "/v1/games/" + undone + "/events",
	} {
		before, most, writes := bytesInUse(), 0, 0
		status := s.read(t.Context(), path, host.Token, func(int) {
			if writes%10 == 0 {
				most = max(most, bytesInUse()-before)
			}
			writes++
		})
		if status != http.StatusOK || writes < 3 || most > 4<<20 {
			t.Errorf("%s: status %d in %d writes, with %d KiB in use", path, status, writes, most>>10)
		}
	}
}

func TestPagesJoinUp(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		seats := make([]string, 100) // so many seats make the pages short
		for i := range seats {
			seats[i] = fmt.Sprintf(`{"name": "P%d"}`, i)
		}
		id := host.Launch(`{"rules": {"dice": "table", "target": 1000}, "seats": [` + strings.Join(seats, ",") + `]}`).ID
		var points []int
		for turn := range 90 {
			rolls := 1 + turn%30
			host.Play(id, "turns", `{"rolls": [`+strings.Repeat("[2],", rolls-1)+`[2]]}`).Want(200)
			points = append(points, 2*rolls)
			if turn%20 == 19 {
				for range 7 { // back through several pages
					host.Play(id, "undo", "").Want(200)
				}
				points = points[:len(points)-7]
			}
		}
		game := host.Play(id, "abandon", "").Move().Game
		rows := pigtest.Read[api.Sheet](host.Get("/v1/games/" + id + "/sheet")).Rows
		equal(t, each(rows, func(row api.SheetRow) int { return row.Points }), points)
		equal(t, each(rows, func(row api.SheetRow) int { return 2 * len(row.Rolls) }), points)
		equal(t, strings.Count(string(host.Get("/v1/exports").Body), "\n"), 1+len(points))
		equal(t, len(pigtest.Read[api.Review](host.Get("/v1/games/"+id+"/review")).Seats), 100)

		log := host.Log(id)
		equal(t, len(log), game.Version)
		for i, event := range log {
			equal(t, event.Version, i+1)
		}
		equal(t, readToEnd(t, host.Watch(id, 0)), log)

		ids := []string{id}
		for range 120 {
			ids = append([]string{host.Launch(atTable).ID}, ids...)
		}
		page := pigtest.Read[api.GamePage](host.Get("/v1/games?limit=110"))
		rest := pigtest.Read[api.GamePage](host.Get("/v1/games?limit=110&cursor=" + *page.NextCursor))
		equal(t, len(page.Items), 110)
		equal(t, each(append(page.Items, rest.Items...), func(g api.Game) string { return g.ID }), ids)
	})
}

func TestAFloodOfSlowReadersIsRefusedBeforeItAllocatesAndHurtsNobody(t *testing.T) {
	s := open(t, pigtest.SQLiteFile(t))
	host := s.player("Host")
	long, short := "/v1/games/"+longGame(host, 3500).ID, "/v1/games/"+longGame(host, 20).ID
	host.Get(long + "/review").Want(200) // which solves the table
	s.stall(admission.LargeJobsPerCaller, long+"/sheet")

	allocated := bytesAllocatedBy(func() {
		for range 50 {
			for _, path := range []string{long + "/sheet", long + "/review"} {
				equal(t, s.read(t.Context(), path, "", func(int) {}), 429)
			}
		}
	})
	if allocated > 100*64<<10 {
		t.Errorf("100 refusals allocated %d KiB", allocated>>10)
	}
	equal(t, s.anyone.Get(long+"/sheet").Header.Get("Retry-After"), "2")
	equal(t, s.anyone.Metric(`pig_gate_refusals_total{reason="over_share"}`), 101)

	// The class shares even the flood's address.
	for _, reply := range atOnce(80, func(i int) pigtest.Reply { return s.anyone.Get(short + []string{"/sheet", "/review"}[i%2]) }) {
		reply.Want(200)
	}
	host.Get(long + "/sheet").Want(200)
	host.Get(long + "/review").Want(200)
	bank(host, host.Launch(atTable).ID, 10)
}

func TestAHugeInvalidBodyIsACheapRefusal(t *testing.T) {
	host := open(t, pigtest.SQLiteFile(t)).player("Host")
	var fields strings.Builder
	for i := range 110_000 {
		fmt.Fprintf(&fields, `"%s":0,`, strconv.FormatInt(int64(i), 36))
	}
	turns, zeros := "/v1/games/"+host.Launch(atTable).ID+"/turns", strings.Repeat("0,", 999)+"0"
	for _, bad := range []struct {
		path, body, field string
		// mostBytes is what the refusal may allocate for each byte of the body.
		mostBytes int
	}{
		{turns, `{"rolls":[[` + strings.Repeat("0,", 520_000) + `0]]}`, "/rolls/0", 3},
		{"/v1/players", "{" + fields.String() + `"name":"A"}`, "/0", 3},
		// These must be read whole, since nothing is too long or unknown at their start.
		{turns, `{"rolls":[` + strings.Repeat("["+zeros+"],", 500) + `[]]}`, "/rolls/0/0", 80},
		{"/v1/players", `{"name":"A",` + strings.Repeat(" ", 20_000) + fields.String() + `"name":"A"}`, "/0", 80},
	} {
		var faults []api.Fault
		allocated := bytesAllocatedBy(func() { faults = host.Post(bad.path, bad.body).Refused(400, "invalid_request").Errors })
		equal(t, each(faults, func(f api.Fault) string { return *f.Field }), []string{bad.field})
		if allocated > bad.mostBytes*len(bad.body) {
			t.Errorf("%.20s allocated %d bytes for each of its own", bad.body, allocated/len(bad.body))
		}
	}
	equal(t, len(host.Post("/v1/players", `{"a": 0, "b": 0}`).Refused(400, "invalid_request").Errors), 3)
}

func TestOneCallersLargeBodiesAreRefusedPastItsShare(t *testing.T) {
	s := serve(t)
	body := `{"name": "Alice"}`
	body += strings.Repeat(" ", 1<<20-len(body))
	var uploads sync.WaitGroup
	defer uploads.Wait()
	for range 4 {
		received, sender := io.Pipe()
		defer func() { _ = sender.CloseWithError(io.ErrUnexpectedEOF) }()
		request := httptest.NewRequestWithContext(t.Context(), "POST", "/v1/players", received)
		request.RemoteAddr = "127.0.0.1:1"
		uploads.Go(func() { s.Server.ServeHTTP(httptest.NewRecorder(), request) })
		_, err := io.WriteString(sender, body[:len(body)/2]) // returns once it has been read
		pigtest.Check(t, err)
	}
	s.anyone.Post("/v1/players", body).Refused(429, "rate_limited")
	s.anyone.Post("/v1/players", strings.Replace(body, "name", "nick", 1)).Refused(400, "invalid_request")
	s.player("Ben").Do("PATCH", "/v1/players/me", body).Want(200)
}

func TestStreamsLongPollsAndExportsAreCountedApart(t *testing.T) {
	for streams, setting := range map[int]func(*app.Config){500: withLimits, 2: func(c *app.Config) { c.MaxStreams = 2 }} {
		t.Run(fmt.Sprint(streams), func(t *testing.T) {
			s := serve(t, setting)
			host := s.player("Host")
			game := host.Launch(atTable)
			for range streams {
				s.anyone.Watch(game.ID, game.Version)
			}
			if reply := s.anyone.Get("/v1/games/" + game.ID + "/stream"); reply.Header.Get("Retry-After") == "" {
				t.Errorf("one more stream got %d", reply.Status)
			}
			host.Get(fmt.Sprint("/v1/games/", game.ID, "/events?wait=1&after=", game.Version)).Want(200)
			host.Get("/v1/exports").Want(200)
		})
	}
}
