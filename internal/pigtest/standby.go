package pigtest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Addr is where the server listens.
func (p *Postgres) Addr() string { return net.JoinHostPort("127.0.0.1", p.port) }

// Standby starts a second server that streams from this one.
func (p *Postgres) Standby(t testing.TB) *Postgres {
	t.Helper()
	standby, err := newPostgres()
	Check(t, err)
	t.Cleanup(func() { Check(t, standby.Close()) })
	Check(t, standby.run("pg_basebackup", "-d", p.url("postgres"), "-D", standby.folder, "-R", "--checkpoint=fast", "--no-sync"))
	Check(t, standby.Start())
	return standby
}

// Promote makes a standby a primary.
func (p *Postgres) Promote() error { return p.exec("SELECT pg_promote()") }

// WithHosts gives a database's URL with other servers in place of its own. They are host:port, with commas between.
func WithHosts(t testing.TB, database, hosts string) string {
	t.Helper()
	parsed, err := url.Parse(database)
	Check(t, err)
	parsed.Host = hosts
	return parsed.String()
}

// PgBouncer starts a pooler in session mode before a database, and gives the URL that goes through it.
func PgBouncer(t testing.TB, database string) string {
	t.Helper()
	const program = "/usr/sbin/pgbouncer"
	if _, err := os.Stat(program); err != nil {
		Missing(t, "PgBouncer is not installed")
	}
	config, err := pgx.ParseConfig(database)
	Check(t, err)
	pooler, err := newPostgres()
	Check(t, err)
	t.Cleanup(func() { Check(t, os.RemoveAll(pooler.folder)) })
	file := filepath.Join(pooler.folder, "pgbouncer.ini")
	settings := fmt.Sprintf("[databases]\n* = host=%s port=%d user=%s\n[pgbouncer]\n"+
		"listen_addr = 127.0.0.1\nlisten_port = %s\nunix_socket_dir =\nauth_type = any\npool_mode = session\n",
		config.Host, config.Port, config.User, pooler.port)
	Check(t, os.WriteFile(file, []byte(settings), 0o644)) //nolint:gosec // it runs as another user
	pooler.Bin = filepath.Dir(program)
	process := pooler.command(filepath.Base(program), file)
	Check(t, process.Start())
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	Eventually(t, "PgBouncer answers", func() bool { return pooler.exec("SELECT 1") == nil })
	return WithHosts(t, database, pooler.Addr())
}
