package deploy_test

import (
	"net/http"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

// balanced starts two instances behind the shipped HAProxy. It adds the route /any-ready, which shows what HAProxy thinks of them.
func balanced(t *testing.T, database string) (url string, instances []*pigtest.Process) {
	options := pigtest.Options{Database: database, Env: []string{"PIG_DRAIN_FOR=5s"}}
	instances = []*pigtest.Process{pigtest.Serve(t, options), pigtest.Serve(t, options)}
	addr := pigtest.FreeAddr()
	pigtest.Start(t, pigtest.Program(t, "haproxy", "-db", "-f", pigtest.Adapted(t, "haproxy.cfg",
		"bind :8080", "bind "+addr+"\n monitor-uri /any-ready\n monitor fail if { nbsrv(pig) eq 0 }",
		"pig1:8080", strings.TrimPrefix(instances[0].URL, "http://"), "pig2:8080", strings.TrimPrefix(instances[1].URL, "http://"),
		"parse-resolv-conf", "nameserver unused "+pigtest.FreeAddr())))
	url = "http://" + addr
	pigtest.Eventually(t, "HAProxy is ready", func() bool { return pigtest.Status(url+"/readyz") == http.StatusOK })
	return url, instances
}

func TestTheBalancerKeepsReadsGoingWhileTheDatabaseTakesNoWrites(t *testing.T) {
	database := pigtest.PostgresURL(t)
	url, _ := balanced(t, database)
	alice := pigtest.NewPlayer(t, url, "Alice")
	game := alice.Launch(`{"rules": {"dice": "table"}, "seats": [{"kind": "me"}]}`)

	pigtest.Exec(t, database, `
		CREATE FUNCTION disk_full() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		DO $$ DECLARE name text; BEGIN
			FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
				EXECUTE format('CREATE TRIGGER disk_full BEFORE INSERT OR UPDATE ON %I EXECUTE FUNCTION disk_full()', name);
			END LOOP;
		END $$`)
	pigtest.Eventually(t, "HAProxy finds no instance ready", func() bool {
		alice.Game(game.ID)
		return pigtest.Status(url+"/any-ready") == http.StatusServiceUnavailable
	})
	alice.Game(game.ID)
	alice.Play(game.ID, "roll", `{"faces": [2]}`).Refused(http.StatusServiceUnavailable, "unavailable")
	alice.Get("/readyz").Refused(http.StatusServiceUnavailable, "unavailable")

	pigtest.Exec(t, database, "DROP FUNCTION disk_full CASCADE")
	pigtest.Eventually(t, "an instance is ready again", func() bool { return pigtest.Status(url+"/any-ready") == http.StatusOK })
	alice.Play(game.ID, "roll", `{"faces": [2]}`).Want(http.StatusOK)
}

func TestTheBalancerSharesAGameAndOutlivesAnInstance(t *testing.T) {
	url, instances := balanced(t, pigtest.PostgresURL(t))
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
