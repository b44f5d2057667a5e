package strategy

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
)

func BenchmarkSolve(b *testing.B) {
	for _, target := range []int{100, MaxExactTarget} {
		eachGame(func(variant domain.Variant, ending domain.Ending) {
			b.Run(fmt.Sprintf("%d/%s/%s", target, variant.Key, ending.Key), func(b *testing.B) {
				d := newDice(variant)
				for b.Loop() {
					if _, err := solveDuel(b.Context().Err, d, ending, target); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}

// BenchmarkFirstAdvice times the largest tables that are not duels.
func BenchmarkFirstAdvice(b *testing.B) {
	for _, variant := range domain.Variants() {
		for _, sides := range []int{1, 3} {
			b.Run(fmt.Sprintf("%s/%d_sides", variant.Key, sides), func(b *testing.B) {
				for b.Loop() {
					advise(b, running(b), Query{variant.Key, "first_to_target", domain.MaxTarget, make([]int, sides), 0})
				}
			})
		}
	}
}

func BenchmarkWarmAdvice(b *testing.B) {
	s := running(b)
	run := func(name string, q Query) {
		b.Run(name, func(b *testing.B) {
			advise(b, s, q)
			for b.Loop() {
				if _, err := s.Advise(b.Context(), q); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	// A turn that has only begun has the most ahead of it.
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		q := Query{variant.Key, ending.Key, 100, []int{0, 20}, 8}
		if variant.OneRoll {
			q.TurnTotal = 0
		}
		run("exact/"+variant.Key+"/"+ending.Key, q)
	})
	run("exact/big_pig/to_200", Query{"big_pig", "last_turn_for_everyone", 200, []int{0, 190}, 8})
	run("exact/hog/far_behind", Query{"hog", "last_turn_for_everyone", 200, []int{0, 190}, 0})
	run("exact/huge_total", Query{"pig", "finish_round", 100, []int{0, 20}, MaxPoints})
	run("estimate/3_sides", Query{"pig", "first_to_target", 100, []int{0, 20, 30}, 8})
	crowd := slices.Repeat([]int{500}, domain.MaxSeats)
	run("estimate/100_sides_to_10000", Query{"pig", "last_turn_for_everyone", domain.MaxTarget, crowd, 8})
	run("estimate/100_sides_to_10000_hog", Query{"hog", "last_turn_for_everyone", domain.MaxTarget, crowd, 0})
}

func BenchmarkReview(b *testing.B) {
	s := running(b)
	stalled := func(sides, turns int) *played {
		story := strings.Repeat("+0 ", turns) + "+10000"
		return atTable(b, rulesOf("big_pig", first, domain.MaxTarget), story, make([]string, sides)...)
	}
	for _, c := range []struct {
		name string
		*played
	}{
		{"usual", launch(b, rulesOf("pig", first, 100), 1, bots(domain.Optimal, domain.KeepPace)...).byBots(s)},
		{"longest", stalled(5, domain.MaxEvents-10)},
		{"widest", stalled(domain.MaxSeats, MaxReviewChances/domain.MaxSeats-10)},
	} {
		b.Run(c.name, func(b *testing.B) {
			c.review(s)
			for b.Loop() {
				c.review(s)
			}
		})
	}
}

// BenchmarkFullCache asks for more tables than fit, and reports the heap that is left in use.
func BenchmarkFullCache(b *testing.B) {
	s := running(b)
	for target := MaxExactTarget; target > 120; target-- {
		for _, ending := range domain.Endings() {
			advise(b, s, Query{"pig", ending.Key, target, []int{0, 0}, 0})
		}
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	stats := s.Stats()
	b.ReportMetric(float64(stats.Tables), "tables")
	b.ReportMetric(float64(stats.Bytes)/(1<<20), "MiB-counted")
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MiB-heap")
}
