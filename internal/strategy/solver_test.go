package strategy

import (
	"context"
	"flag"
	"sync"
	"testing"

	"example.com/pig/internal/domain"
)

// running gives a solver whose worker stops with the test.
func running(tb testing.TB) *Solver {
	tb.Helper()
	s := NewSolver()
	ctx, stop := context.WithCancel(context.Background())
	var worker sync.WaitGroup
	worker.Go(func() { s.Run(ctx) })
	tb.Cleanup(func() { stop(); worker.Wait() })
	return s
}

func advise(tb testing.TB, s *Solver, q Query) Advice {
	tb.Helper()
	advice, err := s.Advise(tb.Context(), q)
	if err != nil {
		tb.Fatalf("%+v: %v", q, err)
	}
	return advice
}

// eachGame calls f for every variant and ending.
func eachGame(f func(variant domain.Variant, ending domain.Ending)) {
	for _, variant := range domain.Variants() {
		for _, ending := range domain.Endings() {
			f(variant, ending)
		}
	}
}

// TestMain fixes the seed of the property tests. -rapid.seed=0 draws a new one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
