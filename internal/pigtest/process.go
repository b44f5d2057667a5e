package pigtest

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// Root gives the folder of the service's module.
func Root() (string, error) {
	output, err := exec.CommandContext(context.Background(), "go", "list", "-m", "-f", "{{.Dir}}", "example.com/pig").Output()
	return strings.TrimSpace(string(output)), err
}

// build keeps the binary in the user's cache, so that the packages' tests link it once between them.
var build = sync.OnceValues(func() (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	folder := filepath.Join(cache, "pig-test", fmt.Sprintf("%.8x", sha256.Sum256([]byte(root))))
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return "", err
	}
	binary := filepath.Join(folder, "pig.exe") // Windows needs the ending, and nothing else minds it
	lock := flock.New(binary + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	output, err := exec.CommandContext(context.Background(), "go", "build", "-C", root, "-o", binary, "./cmd/api").CombinedOutput()
	if err != nil {
		err = fmt.Errorf("go build: %w: %s", err, output)
	}
	return binary, errors.Join(err, lock.Unlock())
})

// Binary builds the real command and gives its path.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	Check(t, err)
	return binary
}

// Command prepares a run of the real command in an empty folder, without the PIG_ variables of the test's own shell.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(context.Background(), Binary(t), args...)
	command.Dir = t.TempDir()
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PIG_") || strings.HasPrefix(v, "OTEL_") })
	return command
}

// Run runs a subcommand to its end, and gives all that it printed and its exit code.
func Run(t testing.TB, args ...string) (output string, code int) {
	t.Helper()
	command := Command(t, args...)
	defer time.AfterFunc(2*time.Minute, func() { _ = command.Process.Kill() }).Stop() // in case it serves instead
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(printed), command.ProcessState.ExitCode()
}

// FreeAddr gives a loopback address that nothing listens on. Its port is below
// those that the system hands to outgoing connections, so it stays free across a restart.
func FreeAddr() string {
	for {
		addr := fmt.Sprint("127.0.0.1:", 10_000+rand.IntN(20_000))
		if listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", addr); err == nil && listener.Close() == nil {
			return addr
		}
	}
}

// Options says how to serve. The zero value is a new SQLite file, with rate limits off.
type Options struct {
	Database string
	// Env holds more variables, as NAME=value. They win over the defaults.
	Env []string
}

// Process is the real command, serving. It is killed when the test ends.
type Process struct {
	URL      string
	Database string

	t       testing.TB
	env     []string
	logFile string
	command *exec.Cmd
	exited  chan struct{}
}

// Serve starts the real command and waits until it is ready.
func Serve(t testing.TB, options Options) *Process {
	t.Helper()
	if options.Database == "" {
		options.Database = SQLiteFile(t)
	}
	addr := FreeAddr()
	p := &Process{
		URL: "http://" + addr, Database: options.Database, t: t, logFile: filepath.Join(t.TempDir(), "pig.log"),
		env: append([]string{"PIG_ADDR=" + addr, "PIG_DATABASE=" + options.Database, "PIG_RATE_LIMITS=off"}, options.Env...),
	}
	p.command = Command(t)
	t.Cleanup(p.Kill)
	p.Restart()
	return p
}

// Restart kills the process if it runs, and starts another on the same port and database.
func (p *Process) Restart() {
	p.t.Helper()
	p.Kill()
	log, err := os.OpenFile(p.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	Check(p.t, err)
	command, exited := exec.CommandContext(context.Background(), p.command.Path), make(chan struct{})
	command.Dir, command.Env, command.Stdout, command.Stderr = p.command.Dir, slices.Concat(p.command.Env, p.env), log, log
	Check(p.t, errors.Join(command.Start(), log.Close()))
	p.command, p.exited, p.env = command, exited, nil
	go func() {
		_ = command.Wait() // Wait gives the exit code
		close(exited)
	}()
	Eventually(p.t, "the service is ready", func() bool {
		select {
		case <-exited:
			p.t.Fatalf("the service did not start:\n%s", p.Log())
		default:
		}
		return Status(p.URL+"/readyz") == http.StatusOK
	})
}

// Status gives the status of a GET, or 0 if there was no reply.
func Status(url string) int {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil)
	if err != nil {
		return 0
	}
	request.Close = true
	reply, err := http.DefaultClient.Do(request)
	if err != nil || reply.Body.Close() != nil {
		return 0
	}
	return reply.StatusCode
}

// PID is the id of the process.
func (p *Process) PID() int { return p.command.Process.Pid }

// Kill is kill -9. It does nothing to a process that has ended.
func (p *Process) Kill() {
	if p.exited != nil {
		_ = p.command.Process.Kill() // it may have ended already
		<-p.exited
	}
}

// Terminate sends SIGTERM, and does not wait.
func (p *Process) Terminate() { Check(p.t, p.command.Process.Signal(syscall.SIGTERM)) }

// Wait waits for the process to end, and gives its exit code.
func (p *Process) Wait() int {
	<-p.exited
	return p.command.ProcessState.ExitCode()
}

// Log gives all that the process has printed, over all its starts.
func (p *Process) Log() string {
	log, err := os.ReadFile(p.logFile)
	Check(p.t, err)
	return string(log)
}
