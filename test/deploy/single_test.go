//go:build unix

package deploy_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/test/single"
)

const alone = `{"rules": {"dice": "table"}, "seats": [{"kind": "me"}]}`

func TestSystemdAcceptsTheUnit(t *testing.T) {
	output, err := pigtest.Program(t, "systemd-analyze", "verify", single.NewService(t).Unit).CombinedOutput()
	// It only warns of a directive that it does not know.
	if err != nil || strings.Contains(string(output), "pig.service") {
		t.Errorf("systemd-analyze: %v\n%s", err, output)
	}
}

func TestAStartOnAnEmptyDiskRestoresOrWaits(t *testing.T) {
	t.Parallel()
	service := single.NewService(t)
	service.Start()
	alice := pigtest.NewPlayer(t, service.URL(), "Alice")
	game := alice.Launch(alone)
	alice.Play(game.ID, "roll", `{"faces": [4]}`).Want(http.StatusOK)
	service.Stop() // which copies the last move, however recent
	service.LoseDisk()

	t.Log("a replica that cannot be read")
	away := service.Replica + ".away"
	pigtest.Check(t, os.Rename(service.Replica, away))
	pigtest.Check(t, os.WriteFile(service.Replica, nil, 0o600))
	output, err := service.Command().CombinedOutput()
	if err == nil || !strings.Contains(string(output), "restore failed") {
		t.Fatalf("want no start, got the error %v and:\n%s", err, output)
	}
	pigtest.Check(t, os.Remove(service.Replica))
	pigtest.Check(t, os.Rename(away, service.Replica))

	service.Start()
	if total := alice.Play(game.ID, "roll", `{"faces": [5]}`).Move().Game.Turn.Total; total != 9 {
		t.Errorf("the turn is worth %d after the restore, want 4 and 5", total)
	}
}

// behindEachProxy runs a test with a player who reaches Pig through Caddy, and one who does through nginx.
func behindEachProxy(t *testing.T, test func(*testing.T, *pigtest.Process, *single.Proxy, *pigtest.Client)) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB, string) *single.Proxy{
		"caddy": func(t testing.TB, pigAddr string) *single.Proxy { return single.Caddy(t, pigAddr, "") },
		"nginx": single.Nginx,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pig := pigtest.Serve(t, pigtest.Options{Env: []string{"PIG_TRUSTED_PROXIES=127.0.0.1"}})
			proxy := start(t, strings.TrimPrefix(pig.URL, "http://"))
			test(t, pig, proxy, pigtest.NewPlayer(t, pig.URL, "Alice").Through(proxy.URL, proxy.Client.Transport))
		})
	}
}

// head is a reply without its body.
type head struct {
	StatusCode int
	Status     string
	Header     http.Header
}

// fetch reads what the contract does not describe. Headers are names and values in turn.
func fetch(t *testing.T, proxy *single.Proxy, path string, headers ...string) head {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, proxy.URL+path, nil)
	pigtest.Check(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := proxy.Client.Do(request)
	pigtest.Check(t, err)
	pigtest.Check(t, reply.Body.Close())
	return head{reply.StatusCode, reply.Status, reply.Header}
}

func TestAProxyPassesWhatAppsNeedAndNoMore(t *testing.T) {
	behindEachProxy(t, func(t *testing.T, pig *pigtest.Process, proxy *single.Proxy, alice *pigtest.Client) {
		game := alice.Launch(alone)
		stream := alice.Watch(game.ID, game.Version)
		alice.Play(game.ID, "roll", `{"faces": [4]}`, "X-Forwarded-For", "203.0.113.9").Want(http.StatusOK)
		if event, err := stream.Next(); err != nil || event.Type != "rolled" {
			t.Errorf("the stream gave %q (%v), want the roll", event.Type, err)
		}
		pigtest.Eventually(t, "the roll is logged", func() bool { return strings.Contains(pig.Log(), "/roll") })
		if strings.Contains(pig.Log(), "203.0.113.9") {
			t.Error("Pig believed the address that the client made up")
		}
		if status := fetch(t, proxy, "/metrics").StatusCode; status == http.StatusOK {
			t.Error("the metrics are public")
		}

		// A season of the greatest size is read to its end, where its fault is.
		season := "game,player,points\n" + strings.Repeat("\n", 16<<20-100) + "1,Alice,many\n"
		refusal := alice.Post("/v1/imports/batch", season, "Content-Type", "text/csv")
		refusal.Refused(http.StatusUnprocessableEntity, "invalid_sheet")

		folder := filepath.Join(proxy.WWW, ".well-known")
		pigtest.Check(t, os.Mkdir(folder, 0o750))
		for _, name := range []string{"apple-app-site-association", "assetlinks.json"} {
			pigtest.Check(t, os.WriteFile(filepath.Join(folder, name), []byte("{}"), 0o600))
			reply := fetch(t, proxy, "/.well-known/"+name)
			if kind := reply.Header.Get("Content-Type"); reply.StatusCode != http.StatusOK || kind != "application/json" {
				t.Errorf("%s came with %s, as %q", name, reply.Status, kind)
			}
		}
	})
}

func TestAProxyLetsALongPollRunOut(t *testing.T) {
	wait := 1
	if os.Getenv("PIG_TEST_ALL") == "1" { // the longest is worth its minute only in CI
		wait = 60
	}
	behindEachProxy(t, func(t *testing.T, _ *pigtest.Process, _ *single.Proxy, alice *pigtest.Client) {
		game, began := alice.Launch(alone), time.Now()
		path := fmt.Sprintf("/v1/games/%s/events?after=%d&wait=%d", game.ID, game.Version, wait)
		page := pigtest.Read[api.EventPage](alice.Get(path))
		if waited := time.Since(began); len(page.Items) > 0 || waited < time.Duration(wait)*time.Second {
			t.Errorf("got %d events after %s, want none after %d s", len(page.Items), waited, wait)
		}
	})
}

func TestETagsWorkWithCaddysEncode(t *testing.T) {
	t.Parallel()
	pig := pigtest.Serve(t, pigtest.Options{})
	proxy := single.Caddy(t, strings.TrimPrefix(pig.URL, "http://"), "encode zstd gzip")
	game := pigtest.NewPlayer(t, pig.URL, "Alice").Launch(alone)
	for _, path := range []string{"/", "/assets/main.js", "/v1/games/" + game.ID} {
		for _, accepted := range []string{"gzip", "gzip, zstd", "zstd", "identity"} {
			etag := fetch(t, proxy, path, "Accept-Encoding", accepted).Header.Get("ETag")
			again := fetch(t, proxy, path, "Accept-Encoding", accepted, "If-None-Match", etag)
			if again.StatusCode != http.StatusNotModified {
				t.Errorf("%s as %s, with its own tag %s: %s", path, accepted, etag, again.Status)
			}
		}
	}
}
