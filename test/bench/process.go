package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"

	"example.com/pig/internal/pigtest"
)

// server is a process under test.
type server struct {
	addr string
	// ready is how long it took to start.
	ready   time.Duration
	command *exec.Cmd
	log     string
	exited  chan struct{}
}

// start runs a server, with its output going to a file, and waits until up says that it answers.
func (b *bench) start(ctx context.Context, addr string, up func(*conn) error, env []string, line ...string) (*server, error) {
	log, err := os.CreateTemp(b.folder, "log")
	if err != nil {
		return nil, err
	}
	s := &server{addr: addr, command: exec.CommandContext(ctx, line[0], line[1:]...), log: log.Name(), exited: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PIG_") })
	s.command.Env, s.command.Stdout, s.command.Stderr = slices.Concat(inherited, env), log, log
	began := time.Now()
	if err := errors.Join(s.command.Start(), log.Close()); err != nil {
		return nil, err
	}
	go func() {
		_ = s.command.Wait() // a signal ends it
		close(s.exited)
	}()
	for time.Since(began) < patience {
		if c, err := dial(ctx, addr); err == nil && errors.Join(up(c), c.Close()) == nil {
			s.ready = time.Since(began)
			return s, nil
		}
		select {
		case <-s.exited:
			printed, err := os.ReadFile(s.log)
			return nil, errors.Join(fmt.Errorf("%s did not start: %s", line[0], printed), err)
		case <-time.After(2 * time.Millisecond):
		}
	}
	s.stop()
	return nil, fmt.Errorf("%s did not get ready", line[0])
}

func listening(*conn) error { return nil }

// serve starts the service as shipped, but for its rate limits.
func (b *bench) serve(ctx context.Context, database string, env ...string) (*server, error) {
	addr := pigtest.FreeAddr()
	env = slices.Concat([]string{"PIG_ADDR=" + addr, "PIG_DATABASE=" + database, "PIG_RATE_LIMITS=off"}, env, b.env)
	return b.start(ctx, addr, func(c *conn) error { return c.get("/readyz", "", http.StatusOK) }, env, b.binary)
}

// stop may be called again.
func (s *server) stop() {
	_ = s.command.Process.Signal(syscall.SIGTERM) // it may have ended already
	<-s.exited
	_ = os.Remove(s.log) // only to save space: its folder goes in the end
}

func (s *server) pid() int { return s.command.Process.Pid }

// peakMiB is the most that the process has had resident.
func (s *server) peakMiB() (float64, error) {
	process, err := procfs.NewProc(s.pid())
	if err != nil {
		return 0, err
	}
	status, err := process.NewStatus()
	return float64(status.VmHWM) / (1 << 20), err
}

// cpuSeconds adds up the user and system time of processes, and perhaps that of their children, living or dead.
func cpuSeconds(withChildren bool, pids ...int) (float64, error) {
	const ticksASecond = 100
	processes, err := procfs.AllProcs()
	ticks := 0
	for _, process := range processes {
		stat, err := process.Stat()
		if err != nil { // it has just ended
			continue
		}
		if slices.Contains(pids, stat.PID) || withChildren && slices.Contains(pids, stat.PPID) {
			if ticks += int(stat.UTime + stat.STime); withChildren {
				ticks += stat.CUTime + stat.CSTime
			}
		}
	}
	return float64(ticks) / ticksASecond, err
}

// verify has the service check a database, which must hold this many games.
func (b *bench) verify(ctx context.Context, database string, games int) error {
	printed, err := output(exec.CommandContext(ctx, b.binary, "verify", database))
	if err == nil && numberAfter(printed, "OK: ") != games {
		err = fmt.Errorf("%d games were played, but verify says %s", games, printed)
	}
	return err
}

// build compiles the command in a folder of the repository, once.
func (b *bench) build(ctx context.Context, folder string) (string, error) {
	binary := filepath.Join(b.folder, filepath.Base(folder))
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	_, err := output(exec.CommandContext(ctx, "go", "build", "-C", filepath.Join(b.root, folder), "-o", binary))
	return binary, err
}

func output(command *exec.Cmd) ([]byte, error) {
	printed, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w: %.2000s", command, err, printed)
	}
	return printed, err
}

// saveProfile has a server profile its CPU for a time.
func saveProfile(ctx context.Context, addr string, length time.Duration, file string) error {
	c, err := dial(ctx, addr)
	if err != nil {
		return err
	}
	path := fmt.Sprint("/debug/pprof/profile?seconds=", max(1, int(length.Seconds())))
	if err := errors.Join(c.get(path, "", http.StatusOK), c.Close(), os.MkdirAll(filepath.Dir(file), 0o750)); err != nil {
		return err
	}
	return os.WriteFile(file, c.body, 0o600)
}

// copyFile syncs the copy, so that writing it back does not fall on a measurement.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	target, err := os.Create(to)
	if err == nil {
		_, err = io.Copy(target, source)
		err = errors.Join(err, target.Sync(), target.Close())
	}
	return errors.Join(err, source.Close())
}
