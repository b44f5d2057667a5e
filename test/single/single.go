//go:build unix

// Package single runs the files of deploy/single with the real Litestream, Caddy and nginx, for tests.
// It changes only their paths, names and ports.
package single

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"example.com/pig/internal/pigtest"
)

// File gives the path of a file in deploy/single.
func File(t testing.TB, name string) string {
	t.Helper()
	root, err := pigtest.Root()
	pigtest.Check(t, err)
	return filepath.Join(root, "deploy", "single", name)
}

// Service does with the unit what systemd would.
type Service struct {
	// Addr is where Pig listens.
	Addr string
	// Disk is the folder of the database, and Replica that of its copy.
	Disk, Replica string
	// Unit is the adapted unit file.
	Unit string

	t       testing.TB
	env     []string
	command *exec.Cmd
}

// NewService prepares the unit, and does not start it.
func NewService(t testing.TB) *Service {
	t.Helper()
	s := &Service{Addr: pigtest.FreeAddr(), Disk: t.TempDir(), Replica: t.TempDir(), t: t}
	settings := pigtest.Adapted(t, File(t, "pig.env"), "s3://your-bucket/pig", "file://"+s.Replica)
	s.Unit = pigtest.Adapted(t, File(t, "pig.service"),
		"127.0.0.1:8080", s.Addr,
		"/var/lib/pig", s.Disk,
		"/etc/pig/pig.env", settings,
		"/usr/local/bin/litestream", pigtest.Program(t, "litestream").Path,
		"/etc/pig/litestream.yml", pigtest.Adapted(t, File(t, "litestream.yml"), "/usr/local/bin/pig", pigtest.Binary(t)))
	fromFile := regexp.MustCompile(`(?m)^\w+=.*`).FindAllString(pigtest.ReadText(t, settings), -1)
	s.env = append(s.directives("Environment"), fromFile...)
	return s
}

// directives gives the values of the unit's lines that have this name.
func (s *Service) directives(name string) (values []string) {
	for line := range strings.Lines(pigtest.ReadText(s.t, s.Unit)) {
		if value, found := strings.CutPrefix(strings.TrimSpace(line), name+"="); found {
			values = append(values, value)
		}
	}
	return values
}

// Command prepares a run of the unit's ExecStart.
func (s *Service) Command() *exec.Cmd {
	words := strings.Fields(s.directives("ExecStart")[0])
	command := pigtest.Program(s.t, words[0], words[1:]...)
	command.Env = s.env
	// Litestream and Pig are one group, so that they can be killed together.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	return command
}

// Start starts the unit, and waits until Pig is ready and Litestream has made its first copy.
func (s *Service) Start() {
	s.t.Helper()
	s.command = s.Command()
	pigtest.Start(s.t, s.command)
	pigtest.Eventually(s.t, "Pig is ready", func() bool { return pigtest.Status(s.URL()+"/readyz") == http.StatusOK })
	pigtest.Eventually(s.t, "there is a copy", func() bool {
		files, _ := filepath.Glob(filepath.Join(s.Replica, "ltx", "*", "*.ltx"))
		return len(files) > 0
	})
}

// URL reaches Pig without a proxy.
func (s *Service) URL() string { return "http://" + s.Addr }

// Stop is systemctl stop.
func (s *Service) Stop() {
	s.t.Helper()
	pigtest.Check(s.t, s.command.Process.Signal(syscall.SIGTERM))
	pigtest.Check(s.t, s.command.Wait())
}

// Kill ends Litestream and Pig at once.
func (s *Service) Kill() {
	s.t.Helper()
	pigtest.Check(s.t, s.command.Cancel())
	_ = s.command.Wait() // it has been killed
}

// LoseDisk empties the database's folder.
func (s *Service) LoseDisk() {
	s.t.Helper()
	pigtest.Check(s.t, os.RemoveAll(s.Disk))
	pigtest.Check(s.t, os.Mkdir(s.Disk, 0o700))
}
