package pigtest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// ErrNoPostgres means that PostgreSQL's server programs are not installed.
var ErrNoPostgres = errors.New("PostgreSQL is not installed (initdb is neither on PATH nor in /usr/lib/postgresql)")

// Postgres is a private PostgreSQL server on a loopback port.
type Postgres struct {
	// Bin is the folder of its programs.
	Bin string

	folder, port string
	settings     []string
	process      *exec.Cmd
	databases    atomic.Int32
}

// shared is the one server of a test binary: starting one takes a second or two.
var shared struct {
	once   sync.Once
	server *Postgres
	err    error
}

// PostgresURL gives a new, empty database on a server that the package's tests share. The package must use [Main].
func PostgresURL(t testing.TB) string {
	t.Helper()
	skipIfShort(t)
	shared.once.Do(func() { shared.server, shared.err = StartPostgres(settingsForTests()...) })
	needPostgres(t, shared.err)
	url, err := shared.server.NewDatabase()
	Check(t, err)
	return url
}

// OwnPostgres starts a server for one test, which may stop and start it.
func OwnPostgres(t testing.TB) *Postgres {
	t.Helper()
	skipIfShort(t)
	server, err := StartPostgres(settingsForTests()...)
	needPostgres(t, err)
	t.Cleanup(func() { Check(t, server.Close()) })
	return server
}

func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: on PostgreSQL, to save time. With it installed, ./test.sh ./... runs them too.")
	}
}

func needPostgres(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, ErrNoPostgres) {
		Missing(t, err.Error())
	}
	Check(t, err)
}

// settingsForTests spare a server work that no test can see: tests kill processes, and never the machine.
// A benchmark gets the defaults, since that work is part of what it measures.
func settingsForTests() []string {
	if flag.Lookup("test.bench").Value.String() != "" {
		return nil
	}
	return []string{"--fsync=off", "--full_page_writes=off", "--autovacuum=off"}
}

// StartPostgres makes a cluster in a temporary folder and starts it, with any settings as --name=value.
func StartPostgres(settings ...string) (*Postgres, error) {
	p, err := newPostgres()
	if err != nil {
		return nil, err
	}
	p.settings = settings
	err = p.run("initdb", "-D", p.folder, "-U", "pig", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// newPostgres chooses a port and makes an empty folder.
func newPostgres() (p *Postgres, err error) {
	p = &Postgres{}
	p.Bin, err = findPostgres()
	if err != nil {
		return nil, err
	}
	_, p.port, err = net.SplitHostPort(FreeAddr())
	if err != nil {
		return nil, err
	}
	p.folder, err = os.MkdirTemp("", "pig-postgres-")
	if err == nil && os.Geteuid() == 0 {
		err = os.Chown(p.folder, nobody, nobody)
	}
	return p, err
}

func (p *Postgres) run(program string, args ...string) error {
	output, err := p.command(program, args...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, output)
	}
	return nil
}

func findPostgres() (string, error) {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1]), nil
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		return "", ErrNoPostgres
	}
	return filepath.Dir(initdb), nil
}

// nobody is the user that the server runs as under root, which PostgreSQL refuses.
const nobody = 65534

func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	line := append([]string{filepath.Join(p.Bin, program)}, args...)
	if os.Geteuid() == 0 {
		line = append([]string{"setpriv", fmt.Sprint("--reuid=", nobody), fmt.Sprint("--regid=", nobody), "--clear-groups"}, line...)
	}
	command := exec.CommandContext(context.Background(), line[0], line[1:]...)
	command.Dir = p.folder
	return command
}

// Start starts a stopped server on the same port, and waits until it answers.
func (p *Postgres) Start() error {
	args := []string{"-D", p.folder, "-p", p.port, "-h", "127.0.0.1", "-k", "", "--max_connections=300"}
	p.process = p.command("postgres", append(args, p.settings...)...)
	err := p.process.Start()
	if err != nil {
		p.process = nil
		return err
	}
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(20 * time.Millisecond) {
		if err = p.exec("SELECT 1"); err == nil {
			break
		}
	}
	return err
}

// PID is the process id of the running server.
func (p *Postgres) PID() int { return p.process.Process.Pid }

// Stop ends the server without a checkpoint, so that the next start recovers as from a crash.
func (p *Postgres) Stop() error {
	if p.process == nil {
		return nil
	}
	process := p.process
	p.process = nil
	if err := process.Process.Signal(syscall.SIGQUIT); err != nil {
		return err
	}
	return process.Wait()
}

// Close stops the server and deletes its files.
func (p *Postgres) Close() error { return errors.Join(p.Stop(), os.RemoveAll(p.folder)) }

// NewDatabase makes an empty database and gives its URL.
func (p *Postgres) NewDatabase() (string, error) {
	name := fmt.Sprint("pig", p.databases.Add(1))
	return p.url(name), p.exec("CREATE DATABASE " + name)
}

func (p *Postgres) url(database string) string {
	return "postgres://pig@127.0.0.1:" + p.port + "/" + database + "?sslmode=disable"
}

func (p *Postgres) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
