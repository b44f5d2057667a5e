package simulation

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
)

var (
	runFor   = flag.Duration("for", 0, "run fresh seeds for this long, in place of the fixed ones")
	onlySeed = flag.Uint64("seed", 0, "run only this seed")
)

const (
	fixedSeeds = 3
	stepsInRun = 240
	// auditEvery is how many steps pass between the checks that cost too much to follow each one.
	auditEvery = 15
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func TestSimulation(t *testing.T) {
	var (
		seeds, failures int
		steps           atomic.Int64
	)
	began := time.Now()
	try := func(seed uint64) {
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			pigtest.Databases(t, func(t *testing.T, database string) {
				t.Parallel()
				w := newWorld(t, database, seed)
				defer w.close()
				defer func() { steps.Add(int64(w.stepsTaken)) }()
				w.run()
			})
		})
		seeds++
		if !passed {
			failures++
		}
	}
	switch {
	case *onlySeed != 0:
		try(*onlySeed)
	case *runFor != 0:
		for time.Since(began) < *runFor {
			try(rand.Uint64())
		}
		fmt.Printf("%d seeds, %d steps, %d seeds failed\n", seeds, steps.Load(), failures)
	default:
		for seed := range uint64(fixedSeeds) {
			try(seed + 1)
		}
	}
}

func (w *world) run() {
	w.addWebhook(w.operator)
	for range cast {
		signUp(w)
	}
	w.addWebhook(w.players[0])
	for w.stepsTaken < stepsInRun {
		w.stepsTaken++
		w.chooseStep()(w)
		if w.stepsTaken%auditEvery == 0 {
			w.audit()
		}
	}
}
