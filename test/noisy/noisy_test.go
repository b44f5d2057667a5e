package noisy

import (
	"flag"
	"log"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"example.com/pig/internal/pigtest"
)

var length = flag.Duration("length", 5*time.Second, "how long the floods of a run last")

func TestMain(m *testing.M) {
	url := os.Getenv(bystandAt)
	if url == "" {
		pigtest.Main(m)
	} else if err := bystand(url); err != nil {
		log.Fatal(err)
	}
}

// BenchmarkNeighbours runs each neighbour alone, and then all at once, beside bystanders who play against bots.
// It fails if anyone gets a wrong reply, and marks a figure that is past its bound as MISSED.
func BenchmarkNeighbours(b *testing.B) {
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		b.Run("nobody", func(b *testing.B) { measure(b, newDatabase(b)) })
		for _, n := range neighbours() {
			b.Run(n.name, func(b *testing.B) { measure(b, newDatabase(b), n) })
		}
		b.Run("all", func(b *testing.B) { measure(b, newDatabase(b), neighbours()...) })
	})
}

func eachDatabase(b *testing.B, run func(b *testing.B, newDatabase func(testing.TB) string)) {
	b.Run("sqlite", func(b *testing.B) { run(b, pigtest.SQLiteFile) })
	b.Run("postgres", func(b *testing.B) { run(b, pigtest.PostgresURL) })
}

func measure(b *testing.B, database string, neighbours ...neighbour) {
	if b.N > 1 {
		b.Fatal("a run uses up what it has prepared, so give -benchtime 1x")
	}
	// What would take hours to build up within the rate limits is made without them.
	s := newStreet(b, database)
	var noises []func()
	for _, n := range neighbours {
		noises = append(noises, n.prepare(s))
	}
	s.restartWithLimits()
	stopBystanders := startBystanders(b, s.service.URL)

	var noisy, watching sync.WaitGroup
	done := make(chan struct{})
	watching.Go(func() { s.watchWAL(done) })
	for _, noise := range noises {
		noisy.Go(noise)
	}
	time.Sleep(*length)
	s.endFloods()
	noisy.Wait()
	close(done)
	watching.Wait()

	felt := stopBystanders()
	b.ReportMetric(0, "ns/op")
	s.report("moves", float64(len(felt.Moves)))
	s.reportWithin("p99-ms", millis(percentile(felt.Moves, 99)), 100)
	s.reportWithin("worst-ms", millis(slices.Max(felt.Moves)), 500)
	s.report("bot-p50-ms", millis(percentile(felt.BotTurns, 50)))
	s.reportWithin("peak-MiB", peakMiB(b, s.service.PID()), 400)
}

func percentile(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*percent/100]
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

// peakMiB is the most that a process has had resident.
func peakMiB(b *testing.B, pid int) float64 {
	process, err := procfs.NewProc(pid)
	pigtest.Check(b, err)
	status, err := process.NewStatus()
	pigtest.Check(b, err)
	return float64(status.VmHWM) / (1 << 20)
}

// watchWAL reports the largest size of SQLite's write-ahead log.
func (s *street) watchWAL(done <-chan struct{}) {
	var largest int64
	for {
		info, err := os.Stat(s.service.Database + "-wal")
		if err != nil { // PostgreSQL has no such file
			return
		}
		largest = max(largest, info.Size())
		select {
		case <-done:
			s.report("WAL-MiB", float64(largest)/(1<<20))
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}
