package strategy

import (
	"math"
	"slices"
	"testing"

	"example.com/pig/internal/domain"
)

func TestTheOddsOfEachVariant(t *testing.T) {
	t.Parallel()
	hog := math.Pow(5.0/6, 5)
	for _, want := range []Odds{
		{Variant: "pig", DiceCount: 1, TurnTotal: 20, BustProbability: 1.0 / 6, AverageSafeRoll: 4, BreakEven: 20},
		{Variant: "two_dice", DiceCount: 2, BustProbability: 11.0 / 36, WipeProbability: 1.0 / 36, AverageSafeRoll: 8, ExpectedGain: 200.0 / 36, BreakEven: 200.0 / 11},
		{Variant: "big_pig", DiceCount: 2, TurnTotal: 30, BustProbability: 10.0 / 36, AverageSafeRoll: 265.0 / 26, ExpectedGain: -35.0 / 36, BreakEven: 26.5},
		{Variant: "hog", DiceCount: 5, BustProbability: 1 - hog, AverageSafeRoll: 20, ExpectedGain: 20 * hog, BreakEven: 20},
	} {
		got, err := OddsOf(want.Variant, want.TurnTotal, 0, 0)
		if err != nil || got.DiceCount != want.DiceCount || len(got.Runs) != defaultRuns {
			t.Fatalf("%+v, %v", got, err)
		}
		for _, pair := range [][2]float64{
			{got.BustProbability, want.BustProbability}, {got.WipeProbability, want.WipeProbability},
			{got.AverageSafeRoll, want.AverageSafeRoll}, {got.ExpectedGain, want.ExpectedGain}, {got.BreakEven, want.BreakEven},
		} {
			if !near(pair[0], pair[1], 1e-11) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestRunsOfSafeRolls(t *testing.T) {
	t.Parallel()
	odds, err := OddsOf("pig", 0, 0, 5)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{0.833, 0.694, 0.579, 0.482, 0.402} {
		if got := odds.Runs[i]; got.Rolls != i+1 || !near(got.Probability, want, 0.0005) {
			t.Errorf("%+v, want %v", got, want)
		}
	}
}

func TestPointsPerTurnPeakAtTheBreakEven(t *testing.T) {
	t.Parallel()
	for _, want := range []struct {
		variant     string
		peak        int
		first, most float64
	}{
		{"pig", 20, 20.0 / 6, 8.1418},
		{"hog", 5, 20.0 / 6, 20 * math.Pow(5.0/6, 5)},
	} {
		odds, err := OddsOf(want.variant, 0, 0, 0)
		if err != nil {
			t.Fatal(err)
		}
		curve := odds.PointsPerTurn
		if !near(curve[0], want.first, 1e-9) || !near(curve[want.peak-1], want.most, 0.0001) || slices.Max(curve) > curve[want.peak-1]+1e-9 {
			t.Errorf("%+v: the curve is %v", want, curve)
		}
	}
}

func TestImpossibleOddsAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		field, variant    string
		total, dice, runs int
	}{
		{"variant", "", 0, 0, 0}, {"turn_total", "pig", -1, 0, 0}, {"dice_count", "pig", 0, 2, 0},
		{"dice_count", "hog", 0, 101, 0}, {"dice_count", "hog", 0, -1, 0}, {"runs", "pig", 0, 0, MaxRuns + 1},
	} {
		if _, err := OddsOf(c.variant, c.total, c.dice, c.runs); faultyField(err) != c.field {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

// The rolls of many dice are built up from one die, which holds only while the variant scores them that way.
func TestAddingDiceAgreesWithScoringEveryThrow(t *testing.T) {
	t.Parallel()
	for _, variant := range domain.Variants() {
		for _, got := range rollsOf(variant, min(5, variant.MaxDice)) {
			want := everyThrow(variant, got.count)
			same := got.least == want.least && got.most() == want.most() && near(got.bust, want.bust, 1e-12) && got.wipe == want.wipe
			for i := 0; same && i < len(want.points); i++ {
				same = near(got.points[i], want.points[i], 1e-12)
			}
			if !same {
				t.Errorf("%s: %+v, want %+v", variant.Key, got, want)
			}
		}
	}
}
