package pigtest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// Tool runs one of the server's programs, such as pg_dump, as the test's own user.
func (p *Postgres) Tool(t testing.TB, program string, args ...string) {
	t.Helper()
	if output, err := exec.CommandContext(t.Context(), filepath.Join(p.Bin, program), args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", program, err, output)
	}
}

// BaseBackup copies the server's files, and gives a function that starts the server again from that copy.
func (p *Postgres) BaseBackup(t testing.TB) (restore func()) {
	t.Helper()
	backup, err := newPostgres()
	Check(t, err)
	t.Cleanup(func() { Check(t, backup.Close()) })
	Check(t, backup.run("pg_basebackup", "-d", p.url("postgres"), "-D", backup.folder, "--checkpoint=fast", "--no-sync"))
	Check(t, os.Chmod(backup.folder, 0o700)) //nolint:gosec // it is a folder
	return func() {
		Check(t, p.Stop())
		p.folder, backup.folder = backup.folder, p.folder
		Check(t, p.Start())
	}
}

// WithHosts gives a database's URL with other servers in place of its own. They are host:port, with commas between.
func WithHosts(t testing.TB, database, hosts string) string {
	t.Helper()
	parsed, err := url.Parse(database)
	Check(t, err)
	parsed.Host = hosts
	return parsed.String()
}

// PgBouncer starts a pooler before a database, and gives the URL that goes through it. It is in session mode, unless settings say otherwise.
func PgBouncer(t testing.TB, database string, more ...string) string {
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
		config.Host, config.Port, config.User, pooler.port) + strings.Join(more, "\n")
	Check(t, os.WriteFile(file, []byte(settings), 0o644)) //nolint:gosec // it runs as another user
	pooler.Bin = filepath.Dir(program)
	process := pooler.command(filepath.Base(program), file)
	Check(t, process.Start())
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	Eventually(t, "PgBouncer answers", func() bool { return pooler.exec("SELECT 1") == nil })
	return WithHosts(t, database, pooler.Addr())
}
