package test

import (
	"flag"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the tests' own choices")
	rounds = flag.Int("rounds", 8, "how many times the crash test kills the service")
)

func TestMain(m *testing.M) {
	// The parallel tests mostly wait, so there may be more of them than cores. The command line still wins.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	pigtest.Main(m)
}

// chance is a seeded source that goroutines may share.
type chance struct {
	mu     sync.Mutex
	source *rand.Rand
}

func newChance() *chance { return &chance{source: rand.New(rand.NewPCG(*seed, 0))} }

func (c *chance) below(n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.source.IntN(n)
}

func (c *chance) upTo(d time.Duration) time.Duration {
	return time.Duration(c.below(1000)) * d / 1000
}

// crew runs a test's goroutines. Each must return once the test's context has ended.
type crew struct {
	t       testing.TB
	running sync.WaitGroup
	failed  chan error
}

func newCrew(t testing.TB) *crew {
	c := &crew{t: t, failed: make(chan error, 1)}
	t.Cleanup(c.running.Wait)
	return c
}

func (c *crew) run(work func() error) {
	c.running.Go(func() {
		if err := work(); err != nil {
			select {
			case c.failed <- err:
			default:
			}
		}
	})
}

func (c *crew) check() {
	c.t.Helper()
	select {
	case err := <-c.failed:
		c.t.Fatal(err)
	default:
	}
}

// until is [pigtest.Eventually], but it gives up at the crew's first error.
func (c *crew) until(what string, happened func() bool) {
	c.t.Helper()
	pigtest.Eventually(c.t, what, func() bool {
		c.check()
		return happened()
	})
}

// wait ends the test at the first error, without waiting for the rest. Its limit only stops a test that has hung.
func (c *crew) wait() {
	c.t.Helper()
	done := make(chan struct{})
	go func() {
		c.running.Wait()
		close(done)
	}()
	select {
	case err := <-c.failed:
		c.t.Fatal(err)
	case <-time.After(3 * time.Minute):
		c.t.Fatal("gave up waiting for the clients to finish")
	case <-done:
		c.check()
	}
}
