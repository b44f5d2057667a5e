package pigtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Program prepares a run of another program, which is killed when the test ends. The test skips if it is not on PATH.
func Program(t testing.TB, name string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Missing(t, name+" is not on PATH")
	}
	return exec.CommandContext(t.Context(), name, args...)
}

// Start runs a [Program] until the test ends, and shows its log if the test failed.
func Start(t testing.TB, command *exec.Cmd) {
	t.Helper()
	var log strings.Builder
	command.Stdout, command.Stderr = &log, &log
	Check(t, command.Start())
	t.Cleanup(func() {
		_ = command.Wait() // the end of the test's context has killed it
		if t.Failed() {
			t.Log(log.String())
		}
	})
}

// ReadText gives the text of a file.
func ReadText(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	Check(t, err)
	return string(text)
}

// Adapted copies a file of settings with some texts replaced, given as old and new in turn.
func Adapted(t testing.TB, name string, changes ...string) string {
	t.Helper()
	text := ReadText(t, name)
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(text, changes[i]) {
			t.Fatalf("%s no longer has %q", name, changes[i])
		}
		text = strings.ReplaceAll(text, changes[i], changes[i+1])
	}
	copied := filepath.Join(t.TempDir(), filepath.Base(name))
	Check(t, os.WriteFile(copied, []byte(text), 0o600))
	return copied
}
