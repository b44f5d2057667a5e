package manual_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// printed is what the shell examples of a page must print between them.
var printed = map[string]string{
	"README.md":          `^.round,player,rolls,outcome,points,score,variant,target,ending(,seating)?\n.*\n(Alice|Ben) wins\nOK: .* dice match`,
	"docs/mobile.md":     `^{"status":"matched","game_id":"\w+"}\nplaying\nfinished\n$`,
	"docs/operations.md": `^Copied`,
	"docs/rules.md":      `^OK: .* the hash that you noted.*OK: .* dice match`,
	"docs/scorekeeping.md": `"type":"undone".*\[\["pad-7",100,0\],\["pad-8",30,0\]\]\n\[\["pad-7",60,100\]\]\n` +
		`.*Siobhan.*rank,.*\n1,[^\n]*,1,1,100\r?\n2,[^\n]*,1,1,35\r?\n.*"target":100`,
	"docs/sheets.md":   `^\[50,45\]\n\["created","created"\]\n\[("skipped",)+"skipped"\]\n$`,
	"docs/strategy.md": `^pig to 100, .*keep_pace.*"variant": ?"big_pig".*"name":"Perfect".*"name":"Alice".*"name":"Ben"`,
}

func TestEveryExampleRuns(t *testing.T) {
	for _, page := range pages(t) {
		var script string
		for _, example := range examplesOf(t, page) {
			switch example.language {
			case "text": // a diagram or pseudocode
			case "sh":
				script += example.text
			case "csv":
				t.Run(page+"/csv", func(t *testing.T) { importSheet(t, example.text) })
			case "go":
				t.Run(page+"/go", func(t *testing.T) { runReceiver(t, example.text) })
			default:
				t.Errorf("%s: nothing runs a block of %q. If nothing can, put <!-- not run: why --> above it", page, example.language)
			}
		}
		if script != "" || printed[page] != "" {
			t.Run(page+"/sh", func(t *testing.T) { runScript(t, page, script) })
		}
	}
}

// strictShell makes any failure end the script. The examples' curl takes a refusal in silence, so this one notes it in a file.
const strictShell = `set -eo pipefail
pig() { "$0" "$@"; }
curl() { command curl --fail-with-body "$@" || echo "curl $*" >> refused; }
`

// runScript runs a page's shell examples in order, as a reader would after the README's first game.
func runScript(t *testing.T, page, script string) {
	for _, program := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil {
			pigtest.Missing(t, program+" is not installed")
		}
	}
	if printed[page] == "" {
		t.Fatalf("say in printed what the examples of %s should print", page)
	}
	if page != "README.md" {
		script = "{\n" + examplesOf(t, "README.md")[0].text + "} > /dev/null\n" + script
	}
	folder := t.TempDir()
	changes := []string{
		"http://127.0.0.1:8080", pigtest.Serve(t, pigtest.Options{}).URL,
		"go run ./cmd/api", "pig",
		"--games 100000", "--games 200", // to be quick
	}
	if somePostgres := "postgres://user:password@host/name"; strings.Contains(script, somePostgres) {
		changes = append(changes, somePostgres, "'"+pigtest.PostgresURL(t)+"'")
		pigtest.Serve(t, pigtest.Options{Database: filepath.Join(folder, "pig.db")}).Kill() // leaves a database to copy
	}

	script = strictShell + strings.NewReplacer(changes...).Replace(script)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // a broken example may loop for ever
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-c", script, pigtest.Binary(t))
	shell.Dir, shell.Env = folder, []string{"PATH=" + os.Getenv("PATH")}
	output, err := shell.CombinedOutput()
	if err != nil || !regexp.MustCompile("(?s)"+printed[page]).Match(output) {
		t.Errorf("want %s, got the error %v and:\n%s", printed[page], err, output)
	}
	if refused, err := os.ReadFile(filepath.Join(folder, "refused")); err == nil {
		t.Errorf("these were refused:\n%s", refused)
	}
}

func importSheet(t *testing.T, sheet string) {
	host := pigtest.NewPlayer(t, pigtest.Serve(t, pigtest.Options{}).URL, "Host")
	host.Post("/v1/imports", sheet, "Content-Type", "text/csv").Want(http.StatusCreated)
}

// runReceiver builds the example of a webhook's receiver, and has the service send it the end of a game.
func runReceiver(t *testing.T, source string) {
	folder, addr := t.TempDir(), pigtest.FreeAddr()
	file, binary, logFile := filepath.Join(folder, "main.go"), filepath.Join(folder, "receiver.exe"), filepath.Join(folder, "log")
	pigtest.Check(t, os.WriteFile(file, []byte(strings.ReplaceAll(source, "127.0.0.1:9000", addr)), 0o600))
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, file).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}

	host := pigtest.NewPlayer(t, pigtest.Serve(t, pigtest.Options{Env: []string{"PIG_WEBHOOK_ALLOW=127.0.0.1"}}).URL, "Host")
	url := "http://" + addr + "/pig"
	hook := pigtest.Read[api.Webhook](host.Post("/v1/webhooks", fmt.Sprintf(`{"url": %q, "events": ["result_changed"]}`, url)))
	log, err := os.Create(logFile)
	pigtest.Check(t, err)
	receiver := exec.CommandContext(t.Context(), binary)
	receiver.Env, receiver.Stderr = []string{"SECRET=" + *hook.Secret}, log
	pigtest.Check(t, receiver.Start())
	pigtest.Check(t, log.Close())
	t.Cleanup(func() { _ = receiver.Wait() }) // the end of the test's context has killed it

	game := pigtest.PlayOut(host.Launch(`{"rules": {"target": 10}, "seats": [{"kind": "me"}]}`), host)
	pigtest.Eventually(t, "the receiver has logged the end of the game", func() bool {
		logged, err := os.ReadFile(logFile)
		pigtest.Check(t, err)
		return strings.Contains(string(logged), game.ID)
	})
	unsigned, err := http.Post(url, "application/json", strings.NewReader("{}"))
	pigtest.Check(t, err)
	pigtest.Check(t, unsigned.Body.Close())
	if unsigned.StatusCode != http.StatusUnauthorized {
		t.Errorf("a delivery without a signature got %s", unsigned.Status)
	}
}
