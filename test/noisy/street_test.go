package noisy

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// street is one service and its callers.
type street struct {
	b       *testing.B
	service *pigtest.Process
	// client does not check replies against the contract, which would take the service's processors.
	client *http.Client
	// flooding ends when the floods are to hang up.
	flooding  context.Context //nolint:containedctx // it is the run's clock
	endFloods context.CancelFunc
	addresses int
	// moreSettings hold from the restart on.
	moreSettings []string
	reporting    sync.Mutex
}

func settings(limits string) []string {
	return []string{
		"PIG_RATE_LIMITS=" + limits, "PIG_TRUSTED_PROXIES=127.0.0.1", "PIG_WEBHOOK_ALLOW=127.0.0.1",
		"PIG_OPERATOR_KEY=the-operator's-key",
	}
}

// clientAt gives a client whose connections come from a loopback address.
func clientAt(address string) *http.Client {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	return &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: 1000, DisableCompression: true}}
}

func newStreet(b *testing.B, database string) *street {
	s := &street{b: b, client: clientAt("127.0.0.1")}
	s.service = pigtest.Serve(b, pigtest.Options{Database: database, Env: settings("off")})
	s.flooding, s.endFloods = context.WithCancel(b.Context())
	return s
}

// restartWithLimits also leaves the memory of the preparations behind.
func (s *street) restartWithLimits() {
	if s.b.Failed() {
		s.b.FailNow()
	}
	s.client.CloseIdleConnections()
	s.service.Terminate()
	s.service.Wait()
	s.service = pigtest.Serve(s.b, pigtest.Options{Database: s.service.Database, Env: append(settings("on"), s.moreSettings...)})
}

func (s *street) report(unit string, value float64) {
	s.reporting.Lock()
	defer s.reporting.Unlock()
	s.b.ReportMetric(value, unit)
}

func (s *street) reportWithin(unit string, value, bound float64) {
	s.report(unit, value)
	if value > bound {
		s.b.Logf("MISSED: %s is %.1f, and its bound is %v", unit, value, bound)
	}
}

func (s *street) databaseMiB() float64 {
	if file, err := os.Stat(s.service.Database); err == nil {
		return float64(file.Size()) / (1 << 20)
	}
	bytes, err := strconv.ParseFloat(pigtest.QueryText(s.b, s.service.Database, "SELECT pg_database_size(current_database())"), 64)
	pigtest.Check(s.b, err)
	return bytes / (1 << 20)
}

// receiver gives the body that subscribes a new local server to every event.
func (s *street) receiver(answer http.HandlerFunc) string {
	server := httptest.NewServer(answer)
	s.b.Cleanup(server.Close)
	return fmt.Sprintf(`{"url":%q}`, server.URL)
}

// caller has an address of its own, which it gives as a proxy would.
type caller struct {
	*street
	address, token string
	// client is the street's, unless the caller is to be another peer.
	client *http.Client
}

func (s *street) stranger() *caller {
	s.addresses++
	return &caller{street: s, client: s.client, address: fmt.Sprint("192.0.2.", s.addresses)}
}

func (s *street) player() *caller {
	c := s.stranger()
	c.token = pigtest.NewPlayer(s.b, s.service.URL, "Player").Token
	return c
}

// household is so many players at one address.
func (s *street) household(players int) []*caller {
	all := make([]*caller, players)
	for i := range all {
		all[i] = s.player()
		all[i].address = all[0].address
	}
	return all
}

// send takes headers as names and values in turn.
func (c *caller) send(ctx context.Context, method, path, body string, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.service.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-Forwarded-For", c.address)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	return c.client.Do(request)
}

type reply struct {
	status int
	body   []byte
	took   time.Duration
}

func decode[T any](b *testing.B, r reply) (value T) {
	if err := json.Unmarshal(r.body, &value); err != nil {
		b.Errorf("%v: %.200s", err, r.body)
	}
	return value
}

// ask fails the run if there is no whole reply.
func (c *caller) ask(method, path, body string, headers ...string) reply {
	began := time.Now()
	response, err := c.send(c.b.Context(), method, path, body, headers...)
	if err != nil {
		c.b.Error(err)
		return reply{}
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		c.b.Error(err)
	}
	return reply{response.StatusCode, data, time.Since(began)}
}

func (c *caller) must(status int, method, path, body string, headers ...string) reply {
	r := c.ask(method, path, body, headers...)
	if r.status != status {
		c.b.Errorf("%s %s got %d in place of %d: %.300s", method, path, r.status, status, r.body)
	}
	return r
}

func (c *caller) create(body string) api.Game {
	return decode[api.Game](c.b, c.must(http.StatusCreated, "POST", "/v1/games", body))
}

func (c *caller) importSheet(sheet string) reply {
	return c.must(http.StatusCreated, "POST", "/v1/imports", sheet, "Content-Type", "text/csv")
}

// flood keeps so many of one request going until the floods end. Each must get this status, or be told to come back.
func (c *caller) flood(atOnce, status int, method, path, body string) {
	inParallel(atOnce, atOnce, func(int) {
		for c.flooding.Err() == nil {
			response, err := c.send(c.flooding, method, path, body)
			if err != nil {
				// A refusal may close the connection while a body is still being sent.
				if body == "" && c.flooding.Err() == nil {
					c.b.Error(err)
				}
				c.pause()
				continue
			}
			_, _ = io.Copy(io.Discard, response.Body) // the end of the floods cuts it short
			_ = response.Body.Close()
			if response.StatusCode == status {
				continue
			}
			if response.Header.Get("Retry-After") == "" {
				c.b.Errorf("%s %s got %s", method, path, response.Status)
			}
			c.pause()
		}
	})
}

func (c *caller) pause() {
	select {
	case <-c.flooding.Done():
	case <-time.After(time.Second):
	}
}

// inParallel does so many jobs on so many goroutines.
func inParallel(jobs, workers int, do func(job int)) {
	var (
		taken   atomic.Int64
		working sync.WaitGroup
	)
	for range workers {
		working.Go(func() {
			for job := int(taken.Add(1)); job <= jobs; job = int(taken.Add(1)) {
				do(job - 1)
			}
		})
	}
	working.Wait()
}
