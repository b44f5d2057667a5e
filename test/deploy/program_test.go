package deploy_test

import (
	"log"
	"os"
	"os/exec"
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

func succeed(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}
