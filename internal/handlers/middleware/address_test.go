package middleware

import (
	"net/netip"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

func TestWhoseAddressARequestHas(t *testing.T) {
	g := guard(t, "", func(c *Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")} })
	for _, c := range []struct{ peer, hops, logged string }{
		{"198.51.100.1:1", "203.0.113.7", `"address":"198.51.100.1"}`},
		{"10.1.0.1:1", "192.0.2.1, 203.0.113.7:443, 10.1.0.2", `"address":"203.0.113.7"}`},
		{"10.1.0.1:1", "unknown", `"address":"10.1.0.1"}`},
		{"127.0.0.1:1", "192.0.2.1, 203.0.113.7", `"address":"203.0.113.7","proxy":"127.0.0.1"}`},
		{"10.2.0.1:1", "203.0.113.7:50000", `"address":"203.0.113.7","proxy":"10.2.0.1"}`},
		{"[fd00::1]:1", "[2001:db8::7]:50000", `"address":"2001:db8::7","proxy":"fd00::1"}`},
		{"[::1]:1", "2001:db8::7", `"address":"2001:db8::7","proxy":"::1"}`},
		{"127.0.0.1:1", "203.0.113.7, <b>", `"address":"127.0.0.1"}`},
	} {
		request, before := g.request("/v1/a", "{}", "X-Forwarded-For", c.hops), g.log.Len()
		request.RemoteAddr = c.peer
		g.pass(request)
		pigtest.Contains(t, g.log.String()[before:], c.logged)
	}
	pigtest.Equal(t, strings.Count(g.log.String(), "PIG_TRUSTED_PROXIES"), 1)
}
