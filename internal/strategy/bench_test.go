package strategy

import (
	"fmt"
	"slices"
	"testing"

	"example.com/pig/internal/domain"
)

func BenchmarkSolve(b *testing.B) {
	for _, target := range []int{100, MaxExactTarget} {
		eachGame(func(variant domain.Variant, ending domain.Ending) {
			b.Run(fmt.Sprintf("%d/%s/%s", target, variant.Key, ending.Key), func(b *testing.B) {
				d := newDice(variant)
				for b.Loop() {
					if _, err := solveDuel(b.Context(), d, ending, target); err != nil {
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
	run("exact/huge_total", Query{"pig", "finish_round", 100, []int{0, 20}, MaxPoints})
	run("estimate/3_sides", Query{"pig", "first_to_target", 100, []int{0, 20, 30}, 8})
	crowd := slices.Repeat([]int{500}, domain.MaxSeats)
	run("estimate/100_sides_to_10000", Query{"pig", "last_turn_for_everyone", domain.MaxTarget, crowd, 8})
	run("estimate/100_sides_to_10000_hog", Query{"hog", "last_turn_for_everyone", domain.MaxTarget, crowd, 0})
}
