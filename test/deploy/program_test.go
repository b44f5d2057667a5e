package deploy_test

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

// The tests name files as they stand in the deploy folder.
func TestMain(m *testing.M) {
	if err := os.Chdir("../../deploy"); err != nil {
		log.Fatal(err)
	}
	pigtest.Main(m)
}

func program(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		pigtest.Missing(t, name+" is not on PATH")
	}
	return exec.CommandContext(t.Context(), name, args...)
}

func succeed(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

// start runs a server until the test ends, and shows its log if the test failed.
func start(t *testing.T, command *exec.Cmd) {
	t.Helper()
	var log strings.Builder
	command.Stdout, command.Stderr = &log, &log
	pigtest.Check(t, command.Start())
	t.Cleanup(func() {
		_ = command.Wait() // the end of the test's context has killed it
		if t.Failed() {
			t.Log(log.String())
		}
	})
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	pigtest.Check(t, err)
	return string(text)
}

// adapted copies a file of settings with some texts replaced, given as old and new in turn.
func adapted(t *testing.T, name string, changes ...string) string {
	t.Helper()
	text := read(t, name)
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(text, changes[i]) {
			t.Fatalf("%s no longer has %q", name, changes[i])
		}
		text = strings.ReplaceAll(text, changes[i], changes[i+1])
	}
	copied := filepath.Join(t.TempDir(), filepath.Base(name))
	pigtest.Check(t, os.WriteFile(copied, []byte(text), 0o600))
	return copied
}
