package middleware

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

const forwardedFor = "X-Forwarded-For"

// proxyFactor is how many times an address's limits an undeclared proxy gets, for all its callers together.
const proxyFactor = 10

// origin is where a request came from.
type origin struct {
	address netip.Addr
	// proxy is set if address is only the word of a peer that is not among the trusted proxies, and so may be forged.
	proxy netip.Addr
}

// originOf believes X-Forwarded-For as far back as the trusted proxies go. A loopback or private peer
// that sends the header is most likely a proxy that nobody has declared, so its last hop is taken too.
func (g *Guard) originOf(r *http.Request) origin {
	peer := parseAddress(r.RemoteAddr)
	header := r.Header[forwardedFor]
	if len(header) == 0 {
		return origin{address: peer}
	}
	hops := strings.Join(header, ",")
	if g.trusts(peer) {
		return origin{address: g.firstUntrusted(peer, hops)}
	}
	_, last := cutLastHop(hops)
	if !isLocal(peer) || !last.IsValid() {
		return origin{address: peer}
	}
	g.warnOfProxy.Do(func() {
		g.config.Log.Warn("a proxy that is not declared sends X-Forwarded-For, so all its callers together get ten times "+
			"the limits of one address: set PIG_TRUSTED_PROXIES", "proxy", peer.String())
	})
	return origin{address: last, proxy: peer}
}

// firstUntrusted walks back from a peer through the hops, for as long as they are trusted proxies.
func (g *Guard) firstUntrusted(address netip.Addr, hops string) netip.Addr {
	for g.trusts(address) {
		earlier, hop := cutLastHop(hops)
		if !hop.IsValid() {
			break
		}
		address, hops = hop, earlier
	}
	return address
}

func (g *Guard) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(g.config.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

func cutLastHop(hops string) (earlier string, last netip.Addr) {
	comma := strings.LastIndexByte(hops, ',')
	return hops[:max(comma, 0)], parseAddress(strings.TrimSpace(hops[comma+1:]))
}

// parseAddress takes an address with or without a port. It gives the zero address for anything else.
func parseAddress(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(strings.Trim(text, "[]"))
	}
	return address.Unmap().WithZone("")
}

func isLocal(address netip.Addr) bool { return address.IsLoopback() || address.IsPrivate() }

// isDirectAndLocal reports whether a request comes from a loopback or private peer, and has no sign of a proxy.
func isDirectAndLocal(r *http.Request) bool {
	signs := []string{forwardedFor, "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded", "Via"}
	isForwarded := slices.ContainsFunc(signs, func(name string) bool { return len(r.Header[name]) > 0 })
	return isLocal(parseAddress(r.RemoteAddr)) && !isForwarded
}

// network is what an address's limits are counted by. An IPv6 /64 is one, since any host has as many to choose from.
func (o origin) network() netip.Addr {
	if o.address.Is6() {
		network, _ := o.address.Prefix(64) // fails only for a length out of range
		return network.Addr()
	}
	return o.address
}

// share names the share of the gate that a caller without a token has. The callers of an undeclared proxy are
// spread over proxyFactor shares, so that forging more addresses gains nothing.
func (o origin) share() string {
	if !o.proxy.IsValid() {
		return o.network().String()
	}
	return fmt.Sprint(o.proxy, "#", crc32.ChecksumIEEE(o.network().AsSlice())%proxyFactor)
}
