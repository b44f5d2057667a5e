package main

import (
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// expect runs the real command, and checks its exit code and that it says something.
func expect(t *testing.T, code int, says string, args ...string) string {
	t.Helper()
	output, got := pigtest.Run(t, args...)
	if got != code || !strings.Contains(output, says) {
		t.Fatalf("pig %s: want exit %d and %q, got exit %d and %q", strings.Join(args, " "), code, says, got, output)
	}
	return output
}

// playOut plays a new game with server dice to its end.
func playOut(host *pigtest.Client) api.Game {
	return pigtest.PlayOut(host.Launch(`{"rules": {"target": 20}, "seats": [{"name": "Zoë"}, {"kind": "me"}]}`), host)
}

func TestVersionAndHelp(t *testing.T) {
	expect(t, 0, "pig ", "version")
	expect(t, 0, "PIG_WEBHOOK_ALLOW", "serve", "--help")
	expect(t, 2, "--help", "sevre")
}
