package test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

const allowLoopbackWebhooks = "PIG_WEBHOOK_ALLOW=127.0.0.0/8"

// cluster is the instances that serve one database.
type cluster []*pigtest.Process

func serve(t testing.TB, instances int, database string, env ...string) (c cluster) {
	t.Helper()
	for range instances {
		c = append(c, pigtest.Serve(t, pigtest.Options{Database: database, Env: env}))
	}
	return c
}

func (c cluster) urls() (urls []string) {
	for _, instance := range c {
		urls = append(urls, instance.URL)
	}
	return urls
}

// metric adds up a metric's series over the instances.
func (c cluster) metric(t testing.TB, name string) (sum int) {
	t.Helper()
	for _, instance := range c {
		sum += int(pigtest.NewClient(t, instance.URL, "").Metric(name))
	}
	return sum
}

func (c cluster) awaitMetric(t testing.TB, name string, want int) {
	t.Helper()
	pigtest.Eventually(t, fmt.Sprint(name, " is ", want), func() bool { return c.metric(t, name) == want })
}

// verify runs the real command on the database, which must hold just this many games.
func (c cluster) verify(t testing.TB, games int) {
	t.Helper()
	if output, code := pigtest.Run(t, "verify", c[0].Database); code != 0 || !strings.HasPrefix(output, fmt.Sprint("OK: ", games, " game")) {
		t.Fatalf("verify should pass %d games, but exits %d: %s", games, code, output)
	}
}

// eachDeployment runs a test on each way of running the service. The test calls
// mishap while its clients are busy, and that does what the deployment's name says.
func eachDeployment(t *testing.T, test func(t *testing.T, c cluster, mishap func())) {
	t.Run("sqlite", func(t *testing.T) { test(t, serve(t, 1, pigtest.SQLiteFile(t)), func() {}) })
	t.Run("two instances", func(t *testing.T) { test(t, serve(t, 2, pigtest.PostgresURL(t)), func() {}) })
	t.Run("two instances and one is killed", func(t *testing.T) {
		c, next := serve(t, 2, pigtest.PostgresURL(t)), 0
		test(t, c, func() {
			c[next].Restart()
			next = 1 - next
		})
	})
	t.Run("two instances and PostgreSQL restarts", func(t *testing.T) {
		postgres, database := ownDatabase(t)
		test(t, serve(t, 2, database), func() {
			pigtest.Check(t, postgres.Stop())
			pigtest.Check(t, postgres.Start())
		})
	})
}

func ownDatabase(t *testing.T) (*pigtest.Postgres, string) {
	t.Helper()
	postgres := pigtest.OwnPostgres(t)
	database, err := postgres.NewDatabase()
	pigtest.Check(t, err)
	return postgres, database
}
