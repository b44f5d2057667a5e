//go:build unix

package single

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"example.com/pig/internal/pigtest"
)

// Proxy is Caddy or nginx in front of Pig.
type Proxy struct {
	// URL is an https address of 127.0.0.1.
	URL string
	// Client trusts the proxy's certificate, and no other.
	Client *http.Client
	// WWW is the folder that holds .well-known.
	WWW string
}

// caddyOptions keep Caddy to its one port, and away from public authorities and the system's trust store.
const caddyOptions = `{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
}
`

// Caddy starts Caddy, with a certificate from an authority of its own. It serves the names under pig.test too.
// More holds directives to add to the site.
func Caddy(t testing.TB, pigAddr, more string) *Proxy {
	t.Helper()
	addr, home, www := pigtest.FreeAddr(), t.TempDir(), t.TempDir()
	_, port, err := net.SplitHostPort(addr)
	pigtest.Check(t, err)
	site := fmt.Sprintf("%shttps://%s, https://*.pig.test:%s {\n%s", caddyOptions, addr, port, more)
	settings := pigtest.Adapted(t, File(t, "Caddyfile"),
		"127.0.0.1:8080", pigAddr, "/etc/pig/www", www, "pig.example.com {", site)
	command := pigtest.Program(t, "caddy", "run", "--config", settings)
	command.Env = []string{"HOME=" + home, "XDG_DATA_HOME=" + home}
	pigtest.Start(t, command)

	authority := x509.NewCertPool()
	pigtest.Eventually(t, "Caddy has made its authority", func() bool {
		root, _ := os.ReadFile(filepath.Join(home, "caddy/pki/authorities/local/root.crt"))
		return authority.AppendCertsFromPEM(root)
	})
	return awaitProxy(t, addr, www, authority)
}

const nginxFrame = `daemon off; master_process off; pid %[1]s/pid; error_log stderr; events {}
http {
	access_log off; client_body_temp_path %[1]s; proxy_temp_path %[1]s;
	fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
	include %[2]s;
}`

// Nginx starts nginx, with the certificate of Go's own test servers.
func Nginx(t testing.TB, pigAddr string) *Proxy {
	t.Helper()
	addr, home, www := pigtest.FreeAddr(), t.TempDir(), t.TempDir()
	write := func(name string, data []byte) { pigtest.Check(t, os.WriteFile(filepath.Join(home, name), data, 0o600)) }

	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	pigtest.Check(t, err)
	write("privkey.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	write("fullchain.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	authority := x509.NewCertPool()
	authority.AddCert(lender.Certificate())

	site := pigtest.Adapted(t, File(t, "nginx.conf"), "127.0.0.1:8080", pigAddr, "/etc/pig/www", www,
		"listen 443", "listen "+addr, "/etc/letsencrypt/live/pig.example.com", home)
	write("nginx.conf", fmt.Appendf(nil, nginxFrame, home, site))
	pigtest.Start(t, pigtest.Program(t, "nginx", "-e", "stderr", "-c", filepath.Join(home, "nginx.conf")))
	return awaitProxy(t, addr, www, authority)
}

func awaitProxy(t testing.TB, addr, www string, authority *x509.CertPool) *Proxy {
	t.Helper()
	trusting := &tls.Config{RootCAs: authority}
	pigtest.Eventually(t, "the proxy speaks TLS", func() bool {
		connection, err := (&tls.Dialer{Config: trusting}).DialContext(t.Context(), "tcp", addr)
		return err == nil && connection.Close() == nil
	})
	transport := &http.Transport{TLSClientConfig: trusting, ForceAttemptHTTP2: true}
	t.Cleanup(transport.CloseIdleConnections)
	return &Proxy{URL: "https://" + addr, Client: &http.Client{Transport: transport}, WWW: www}
}
