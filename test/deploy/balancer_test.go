package deploy_test

import (
	"net/http"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

func TestTheBalancerSharesAGameAndOutlivesAnInstance(t *testing.T) {
	options := pigtest.Options{Database: pigtest.PostgresURL(t), Env: []string{"PIG_DRAIN_FOR=5s"}}
	instances := []*pigtest.Process{pigtest.Serve(t, options), pigtest.Serve(t, options)}
	addr := pigtest.FreeAddr()
	start(t, program(t, "haproxy", "-db", "-f", adapted(t, "haproxy.cfg", "bind :8080", "bind "+addr,
		"pig1:8080", strings.TrimPrefix(instances[0].URL, "http://"), "pig2:8080", strings.TrimPrefix(instances[1].URL, "http://"),
		"parse-resolv-conf", "nameserver unused "+pigtest.FreeAddr())))
	url := "http://" + addr
	pigtest.Eventually(t, "HAProxy is ready", func() bool { return pigtest.Status(url+"/readyz") == http.StatusOK })

	alice := pigtest.NewPlayer(t, url, "Alice")
	game := alice.Launch(`{"rules": {"dice": "table"}, "seats": [{"kind": "me"}]}`)
	roll := func() int { return alice.Play(game.ID, "roll", `{"faces": [2]}`).Move().Game.Version }
	stream := alice.Watch(game.ID, game.Version)
	pigtest.Eventually(t, "both instances have taken a roll", func() bool {
		version := roll()
		if event, err := stream.Next(); err != nil || event.Version != version {
			t.Fatalf("the stream gave version %d (%v), want %d", event.Version, err, version)
		}
		return strings.Contains(instances[0].Log(), "/roll") && strings.Contains(instances[1].Log(), "/roll")
	})

	// Each roll must succeed at its first try, before, while and after the instance stops.
	instances[0].Terminate()
	pigtest.Eventually(t, "the instance has stopped", func() bool {
		roll()
		return pigtest.Status(instances[0].URL+"/healthz") == 0
	})
	roll()
	roll()
}
