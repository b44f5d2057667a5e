package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/pig/internal/pigtest"
)

func TestEveryScenarioGivesItsFigures(t *testing.T) {
	if runtime.GOOS != "linux" {
		pigtest.Missing(t, "the benchmark reads /proc")
	}
	for only, wanted := range map[string][]string{
		"sqlite-short,sqlite-v4,bare,304":                  {"| sqlite-v4 |", "short replies, against the bare handler |", "unchanged GETs"},
		"sqlite,two-streams-evening,floor-evening,restart": {"| sqlite |", "| two-streams-evening | 5", "| floor-evening | 5", "| restart | 20"},
		"postgres-2,postgres-evening":                      {"| postgres-2 |", "| postgres-evening | 5"},
		"peer,peer-evening":                                {"| peer |", "| peer-evening | 5"},
		"evening,crowded":                                  {"| evening | 5", crowdedMove + ", large"},
		"stored,long,memory":                               {storedMove + ", large", storedPage, storedBoard, storedScrape, storedStart, longMove, finishedMemory},
	} {
		t.Run(only, func(t *testing.T) {
			t.Parallel()
			if _, err := os.Stat("peer/node_modules"); strings.HasPrefix(only, "peer") && err != nil {
				pigtest.Missing(t, "the peer is not installed: run npm ci in bench/peer")
			}
			var report strings.Builder
			err := run(t.Context(), []string{
				"-only", only, "-binary", pigtest.Binary(t), "-runs", "1", "-time", "100ms", "-clients", "4", "-games", "200",
				"-tables", "5", "-most-tables", "5", "-pace", "70ms", "-screen-limit", "1m",
			}, &report, io.Discard)
			if errors.Is(err, pigtest.ErrNoPostgres) {
				pigtest.Missing(t, err.Error())
			}
			pigtest.Check(t, err)
			for _, want := range wanted {
				if !strings.Contains(report.String(), want) {
					t.Errorf("the report has no %q:\n%s", want, &report)
				}
			}
		})
	}
}

func TestABinaryIsComparedWithAnother(t *testing.T) {
	if runtime.GOOS != "linux" {
		pigtest.Missing(t, "the benchmark reads /proc")
	}
	compare := func(other string) (string, error) {
		var report strings.Builder
		err := run(t.Context(), []string{
			"-against", other, "-only", "sqlite", "-binary", pigtest.Binary(t), "-runs", "1", "-time", "300ms", "-clients", "4",
		}, &report, io.Discard)
		return report.String(), err
	}
	report, err := compare(pigtest.Binary(t))
	pigtest.Check(t, err)
	var own, other, ratio float64
	_, row, _ := strings.Cut(report, "| sqlite |")
	if _, err := fmt.Sscanf(row, " %f | %f | %f", &own, &other, &ratio); err != nil || !(math.Abs(ratio*other/own-1) < 0.02) {
		t.Errorf("want two costs and their ratio (%v):\n%s", err, report)
	}
	if _, err := compare("/no/such/binary"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("against a binary that is not there: %v", err)
	}
}

func TestTargetsAreJudgedOnMedians(t *testing.T) {
	r := results{
		{"sqlite-short", perSecond}: {900, 10, 200}, {"peer", perSecond}: {80}, {"bare", perSecond}: {1100, 900},
		{"sqlite", p99}: {30}, {"peer", p99}: {20}, {storedStart, large}: {80},
	}
	want := `| what | target | measured |  |
| --- | --- | --- | --- |
| moves a second with short replies, against the peer | 2× or more | 2.50× | met |
| moves a second with short replies, against the bare handler | 0.25× or more | 0.200× | **missed** |
| p99, SQLite against the peer | 1× or less | 1.50× | **missed** |
| stored games: start to ready, ms, large | 1000 or less | 80.0 | met |

`
	if got := r.verdicts(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// staller answers at once, but for one stall of a second.
type staller struct {
	client
	moves int
}

func (*staller) begin() error { return nil }
func (s *staller) move() (bool, error) {
	if s.moves++; s.moves == 10 {
		time.Sleep(time.Second)
	}
	return false, nil
}

func TestAFixedRateChargesAStallToEveryMoveThatItDelays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c crowd
		pigtest.Check(t, c.gather(1, func(int) (client, error) { return &staller{}, nil }))
		taken, err := c.play(t.Context(), 2*time.Second, 100)
		pigtest.Check(t, err)
		if len(taken) != 200 || taken.ms(0.49) != 0 || taken.ms(0.75) != 510 || taken.ms(1) != 1000 {
			t.Errorf("the 100 moves due in the stall should wait from 10 to 1000 ms, and the other 100 not at all: %v", taken)
		}
	})
}

func TestAServerThatPlaysAnotherGameIsCaught(t *testing.T) {
	for name, result := range map[string]struct {
		total, face int
		finished    bool
	}{"no face": {0, 0, false}, "an early end": {0, 4, true}, "no end": {10, 0, false}} {
		p := policy{target: 10, holdAt: usualHoldAt, total: result.total}
		if _, err := p.played(result.face, result.finished); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
