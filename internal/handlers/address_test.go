package handlers_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

const forwardedFor = "X-Forwarded-For"

func trusting(network string) func(*app.Config) {
	return func(c *app.Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix(network)} }
}

// scrapeFrom asks for /metrics as if from a peer, and gives the status. Headers are names and values in turn.
func (s *service) scrapeFrom(peer string, headers ...string) int {
	request := httptest.NewRequestWithContext(s.t.Context(), http.MethodGet, "/metrics", nil)
	request.RemoteAddr = peer
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	s.Server.ServeHTTP(reply, request)
	return reply.Code
}

func TestTheAuditLogKeepsAnUndeclaredProxy(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		s.operator().Post("/v1/webhooks", `{"url": "http://127.0.0.1:1/", "enabled": false}`, forwardedFor, "203.0.113.7").Want(201)
		entry := pigtest.Read[api.AuditPage](s.operator().Get("/v1/operator/audit")).Items[0]
		equal(t, []string{entry.Address, *entry.Proxy}, []string{"203.0.113.7", "127.0.0.1"})
	})
}

func (s *service) guessCode(forwarded string) pigtest.Reply {
	return s.anyone.Get("/v1/join/AAAAAAAA", forwardedFor, forwarded)
}

// forged gives another address for each number.
func forged(i int) string { return fmt.Sprintf("2001:db8:%x::1", i) }

func TestBehindAnUndeclaredProxyOneGuesserLocksNobodyOut(t *testing.T) {
	s := serve(t, withLimits)
	for i := range 1000 {
		s.guessCode(forged(i) + ", 198.51.100.1") // what the client put in front of the proxy's word never counts
	}
	s.guessCode("198.51.100.1").Refused(429, "rate_limited")
	s.guessCode("198.51.100.2").Refused(404, "not_found")
}

func TestForgedAddressesGetTenTimesTheLimitAndNoMore(t *testing.T) {
	s := serve(t, withLimits)
	if n := untilLimited(t, 2000, func(i int) pigtest.Reply { return s.guessCode(forged(i)) }); n < 900 || n == 2000 {
		t.Fatalf("%d guesses got through", n)
	}
}

func TestADeclaredProxyHasNoLimitOfItsOwn(t *testing.T) {
	s := serve(t, withLimits, trusting("127.0.0.0/8"))
	equal(t, untilLimited(t, 1200, func(i int) pigtest.Reply { return s.guessCode(forged(i)) }), 1200)
}

func TestMetricsAreForLocalCallersAndTheOperator(t *testing.T) {
	s := serve(t)
	const public = "198.51.100.1:1"
	equal(t, s.scrapeFrom("127.0.0.1:1"), 200)
	equal(t, s.scrapeFrom("10.0.0.1:1"), 200)
	equal(t, s.scrapeFrom(public), 401)
	equal(t, s.scrapeFrom(public, forwardedFor, "127.0.0.1"), 401)
	for _, sign := range []string{forwardedFor, "Forwarded", "X-Real-IP", "Via"} {
		equal(t, s.scrapeFrom("127.0.0.1:1", sign, "10.0.0.1"), 401)
	}
	for token, status := range map[string]int{operatorKey: 200, readKey: 200, "wrong": 401, s.player("Ben").Token: 403} {
		equal(t, s.scrapeFrom(public, "Authorization", "Bearer "+token), status)
	}
}

func TestGuessingTheOperatorsKeyIsLimitedOnEveryRoute(t *testing.T) {
	s := serve(t, withLimits)
	ben, guesser := s.player("Ben"), pigtest.NewClient(t, s.URL, "a-guess")
	equal(t, untilLimited(t, 50, func(int) pigtest.Reply { return s.operator().Get("/v1/operator/games") }), 50)
	routes := []string{"/v1/operator/games", "/v1/players/me"}
	if n := untilLimited(t, 50, func(i int) pigtest.Reply { return guesser.Get(routes[i%2]) }); n < 20 || n > 25 {
		t.Fatalf("%d guesses got through", n)
	}
	s.operator().Get("/v1/operator/games").Refused(429, "rate_limited") // or the reply would tell a right guess
	s.operator().Get("/v1/operator/games", forwardedFor, "198.51.100.1").Want(200)
	ben.Get("/v1/players/me").Want(200)
}
