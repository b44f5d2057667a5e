package strategy

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/pig/internal/domain"
)

// BenchmarkEstimateAgainstPerfectPlay makes the estimate play a game that has an exact solution.
func BenchmarkEstimateAgainstPerfectPlay(b *testing.B) {
	const target = 100
	s := running(b)
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		b.Run(variant.Key+"/"+ending.Key, func(b *testing.B) {
			d := s.dice[variant.Key]
			table, err := solveRace(b.Context().Err, d, spanFor(d, target))
			if err != nil {
				b.Fatal(err)
			}
			var o *outlook
			estimate := func(p *position) int {
				if o == nil || o.position != p {
					o = newField(p, table).estimate()
				}
				return o.bestMove().dice
			}
			b.ReportMetric(100*winRate(d, ending, target, estimate, policyOf(b, s, domain.Optimal)), "%won")
		})
	})
}

// BenchmarkEstimateCalibration compares the advice at the start of each turn
// with who went on to win, in games of optimal bots.
func BenchmarkEstimateCalibration(b *testing.B) {
	s := running(b)
	for _, c := range []struct {
		variant, ending      string
		sides, target, games int
	}{
		{"pig", first, 3, 100, 6000}, {"pig", lastTurn, 3, 100, 6000}, {"pig", round, 3, 100, 6000},
		{"two_dice", first, 4, 100, 3000}, {"big_pig", lastTurn, 4, 100, 4000}, {"hog", round, 4, 100, 4000},
		{"pig", first, 10, 100, 2000}, {"pig", lastTurn, 10, 100, 2000},
		{"pig", first, 2, 500, 2000}, {"two_dice", first, 2, 400, 500}, {"hog", first, 2, 2000, 1000},
	} {
		b.Run(fmt.Sprintf("%s/%s/%d_sides/to_%d", c.variant, c.ending, c.sides, c.target), func(b *testing.B) {
			var tenths calibration
			for seed := range c.games {
				tenths.add(s, launch(b, rulesOf(c.variant, c.ending, c.target), uint64(seed), bots(slices.Repeat([]string{domain.Optimal}, c.sides)...)...))
			}
			mean, worst := tenths.errors()
			b.ReportMetric(100*mean, "%mean-error")
			b.ReportMetric(100*worst, "%worst-tenth")
		})
	}
}

func TestTheEstimateIsCalibrated(t *testing.T) {
	t.Parallel()
	s := running(t)
	var tenths calibration
	for seed := range uint64(1000) {
		tenths.add(s, launch(t, rulesOf("pig", lastTurn, 50), seed, bots(domain.Optimal, domain.Optimal, domain.Optimal)...))
	}
	// Always saying a third would be calibrated too, so the forecasts must spread, here from under 10% to over 70%.
	for i, tenth := range tenths[:8] {
		if tenth.forecasts == 0 {
			t.Errorf("no forecast fell in tenth %d", i)
		}
	}
	if mean, _ := tenths.errors(); mean > 0.03 {
		t.Errorf("off by %.3f on average: %+v", mean, tenths)
	}
}

// calibration groups forecasts by tenths of chance.
type calibration [10]struct{ forecasts, expected, won float64 }

func (c *calibration) add(s *Solver, p *played) {
	forecasts := make([][]float64, len(p.game.Seats))
	for p.game.Status == domain.Playing {
		if turn := p.game.Turn; turn.RollCount == 0 {
			forecasts[turn.Seat] = append(forecasts[turn.Seat], p.advice(s).WinProbability)
		}
		p.do(p.botMove(s))
	}
	for seat, chances := range forecasts {
		for _, chance := range chances {
			tenth := &c[min(int(10*chance), 9)]
			tenth.forecasts++
			tenth.expected += chance
			if slices.Contains(p.game.Winners, seat) {
				tenth.won++
			}
		}
	}
}

// errors gives the gap between forecast and outcome: on average, and in the worst tenth that has 1% of the forecasts.
func (c *calibration) errors() (mean, worst float64) {
	all := 0.0
	for _, tenth := range c {
		all += tenth.forecasts
	}
	for _, tenth := range c {
		gap := math.Abs(tenth.expected - tenth.won)
		if mean += gap / all; tenth.forecasts >= all/100 {
			worst = max(worst, gap/tenth.forecasts)
		}
	}
	return mean, worst
}
