package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

func TestTheInstalledCommandNeedsNoFileBesideIt(t *testing.T) {
	t.Parallel()
	bin, empty, addr := t.TempDir(), t.TempDir(), pigtest.FreeAddr()
	install := exec.CommandContext(t.Context(), "go", "install", ".")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	command := exec.CommandContext(t.Context(), filepath.Join(bin, "api"), "--addr", addr)
	command.Dir, command.Env = empty, []string{}
	pigtest.Check(t, command.Start())
	defer func() { _, _ = command.Process.Kill(), command.Wait() }()
	pigtest.Eventually(t, "it is ready", func() bool { return pigtest.Status("http://"+addr+"/readyz") == http.StatusOK })

	host := pigtest.NewPlayer(t, "http://"+addr, "Alice")
	if game := playOut(host); game.Status != "finished" {
		t.Errorf("the game is %s", game.Status)
	}
	for _, path := range []string{"/", "/docs", "/openapi.yaml", "/openapi.json", "/metrics", "/healthz"} {
		host.Get(path).Want(http.StatusOK)
	}
	expect(t, 0, "OK: 1 games", "verify", filepath.Join(empty, "pig.db"))
	expect(t, 0, "ready", "healthcheck", "--addr", addr)
	expect(t, 1, "not ready", "healthcheck", "--addr", pigtest.FreeAddr())
}

func TestAStartThatFailsSaysWhyInOneLine(t *testing.T) {
	t.Parallel()
	running, folder := pigtest.Serve(t, pigtest.Options{}), t.TempDir()
	notes, foreign := filepath.Join(folder, "notes.txt"), filepath.Join(folder, "recipes.db")
	pigtest.Check(t, os.WriteFile(notes, []byte(strings.Repeat("not a database\n", 100)), 0o600))
	pigtest.Exec(t, foreign, "CREATE TABLE recipes (name TEXT)")
	before := contents(t, folder)
	for _, bad := range []struct {
		code       int
		says, flag string
	}{
		{1, "address already in use", "--addr=" + strings.TrimPrefix(running.URL, "http://")},
		{1, "missing port", "--addr=8080"},
		{1, "use PostgreSQL", "--database=" + running.Database},
		{1, "no such file", "--database=" + filepath.Join(folder, "missing", "pig.db")},
		{1, "it is a folder", "--database=" + folder},
		{1, "not a database", "--database=" + notes},
		{1, "another program's", "--database=" + foreign},
		{1, "postgres:// URL", "--database=mysql://localhost/pig"},
		{1, "cannot open the database", "--database=postgres://pig:secret@" + pigtest.FreeAddr() + "/pig"},
		{1, "should read", "--database=postgres://pig:secret@:port/"},
		{2, "not a network", "--webhook-allow=10.0.0.0/33"},
		{2, "not an origin", "--cors-origins=example.com"},
		{2, "not an issuer and an audience", "--oidc=https://id.example.com"},
		{2, "at least 12 characters", "--operator-key=secret"},
		{2, "at least 12 characters", "--operator-read-key=secret"},
		{2, "cannot begin with pig_", "--operator-key=pig_a-long-enough-secret"},
		{2, "at least 1", "--storage-quota-mib=0"},
		{2, "rate-limits", "--rate-limits=no"},
	} {
		output := expect(t, bad.code, bad.says, "--addr", pigtest.FreeAddr(), bad.flag)
		if strings.Count(output, "\n") != 1 || strings.Contains(output, "secret") {
			t.Errorf("%s: %q", bad.flag, output)
		}
	}
	if after := contents(t, folder); after != before {
		t.Errorf("a start that failed changed files: %d bytes became %d", len(before), len(after))
	}
}

func TestADatabaseOfANewerReleaseIsLeftAlone(t *testing.T) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		pigtest.Serve(t, pigtest.Options{Database: database}).Kill()
		pigtest.Exec(t, database, "INSERT INTO migrations VALUES (999)")
		expect(t, 1, "a newer release wrote it", "--addr", pigtest.FreeAddr(), "--database", database)
		expect(t, 1, "a newer release wrote it", "verify", database)
	})
}

func TestMetricsCanHaveAListenerOfTheirOwn(t *testing.T) {
	t.Parallel()
	private := pigtest.FreeAddr()
	apart, together := pigtest.Serve(t, pigtest.Options{Env: []string{"PIG_METRICS_ADDR=" + private}}), pigtest.Serve(t, pigtest.Options{})
	for url, want := range map[string]int{
		"http://" + private + "/metrics": 200, "http://" + private + "/debug/pprof/heap": 200, apart.URL + "/metrics": 404,
		together.URL + "/metrics": 200, together.URL + "/debug/pprof/heap": 404,
	} {
		if got := pigtest.Status(url); got != want {
			t.Errorf("%s answered %d, want %d", url, got, want)
		}
	}
}

func TestAnUnknownTracingSettingIsLoggedAndIgnored(t *testing.T) {
	t.Parallel()
	unknown := []string{
		"OTEL_TRACES_EXPORTER=zipkin", "OTEL_EXPORTER_OTLP_PROTOCOL=pigeon", "OTEL_SDK_DISABLED=maybe",
		"OTEL_RESOURCE_ATTRIBUTES=no-value",
	}
	receiver := "OTEL_EXPORTER_OTLP_ENDPOINT=http://" + pigtest.FreeAddr()
	service := pigtest.Serve(t, pigtest.Options{Env: append([]string{receiver, "OTEL_TRACES_SAMPLER=some"}, unknown...)})
	for _, setting := range unknown {
		if name, _, _ := strings.Cut(setting, "="); !strings.Contains(service.Log(), name) {
			t.Errorf("the log does not name %s:\n%s", name, service.Log())
		}
	}
}

func contents(t *testing.T, folder string) (all string) {
	files, err := os.ReadDir(folder)
	pigtest.Check(t, err)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(folder, file.Name()))
		pigtest.Check(t, err)
		all += file.Name() + string(data)
	}
	return all
}
