package strategy

import (
	"math"
	"testing"

	"example.com/pig/internal/domain"
)

// bruteForce is plain value iteration over every state of two sides. It has
// its own copy of the rules and shares no code with the solver.
type bruteForce struct {
	variant, ending string
	target          int
	throws          []map[int]float64 // for each number of dice on offer, the chance of each score
	// start[place][own][rival] is the chance at the start of a turn.
	start  [2][][]float64
	chases map[int]float64
}

const (
	bruteBust, bruteWipe = -1, -2
	bruteTotals          = 220 // beyond it a side holds
)

func bruteThrows(variant string) []map[int]float64 {
	two := map[int]float64{}
	for n := range 36 {
		a, b := n/6+1, n%6+1
		points := a + b
		switch {
		case variant == "two_dice" && points == 2:
			points = bruteWipe
		case variant == "big_pig" && points == 2:
			points = 25
		case a == 1 || b == 1:
			points = bruteBust
		case variant == "big_pig" && a == b:
			points *= 2
		}
		two[points] += 1.0 / 36
	}
	if variant == "two_dice" || variant == "big_pig" {
		return []map[int]float64{two}
	}
	throws := []map[int]float64{{0: 1}}
	for len(throws) <= 20 {
		next := map[int]float64{}
		for sum, p := range throws[len(throws)-1] {
			for face := 1; face <= 6; face++ {
				if face == 1 || sum == bruteBust {
					next[bruteBust] += p / 6
				} else {
					next[sum+face] += p / 6
				}
			}
		}
		throws = append(throws, next)
	}
	if variant == "pig" {
		return throws[1:2]
	}
	return throws[1:]
}

func newBruteForce(variant, ending string, target int) *bruteForce {
	b := &bruteForce{variant: variant, ending: ending, target: target, throws: bruteThrows(variant), chases: map[int]float64{}}
	for range target {
		b.start[0], b.start[1] = append(b.start[0], make([]float64, target)), append(b.start[1], make([]float64, target))
	}
	for change := 1.0; change > 1e-11; {
		change = 0
		for n := 2*target*target - 1; n >= 0; n-- {
			place, own, rival := n%2, n/2/target, n/2%target
			chance := b.rolls(place, own, rival)[0]
			change = max(change, math.Abs(chance-b.start[place][own][rival]))
			b.start[place][own][rival] = chance
		}
	}
	return b
}

func (b *bruteForce) chase(need int) float64 {
	if need <= 0 {
		return 1
	}
	best, known := b.chases[need]
	if known {
		return best
	}
	for _, throw := range b.throws {
		chance := 0.0
		for points, p := range throw {
			if points >= need || points > 0 && b.variant != "hog" {
				chance += p * b.chase(need-points)
			}
		}
		best = max(best, chance)
	}
	b.chases[need] = best
	return best
}

func (b *bruteForce) ended(place, own, rival int) float64 {
	switch {
	case own < b.target:
		return 1 - b.start[1-place][rival][own]
	case b.ending == "first_to_target", b.ending == "finish_round" && place == 1:
		return 1
	default:
		return 1 - b.chase(own-rival+1)
	}
}

// rolls gives the chance of the best roll at each turn total.
func (b *bruteForce) rolls(place, own, rival int) []float64 {
	rolls, worth := make([]float64, bruteTotals), make([]float64, bruteTotals+26)
	for total := range worth {
		worth[total] = b.ended(place, own+total, rival)
	}
	highest := bruteTotals - 1
	if b.variant == "hog" {
		highest = 0
	}
	for _, throw := range b.throws {
		var points []int
		var chances []float64
		for n, p := range throw {
			if n > 0 {
				points, chances = append(points, n), append(chances, p)
			}
		}
		lost := throw[bruteBust]*b.ended(place, own, rival) + throw[bruteWipe]*b.ended(place, 0, rival)
		for total := highest; total >= 0; total-- {
			chance := lost
			for i, n := range points {
				chance += chances[i] * worth[total+n]
			}
			rolls[total] = max(rolls[total], chance)
			worth[total] = max(worth[total], chance)
		}
	}
	return rolls
}

func TestEveryStateMatchesBruteForce(t *testing.T) {
	t.Parallel()
	s := running(t)
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		for _, target := range []int{1, 2, 15} {
			compareWithBruteForce(t, s, variant, ending, target)
		}
	})
}

func compareWithBruteForce(t *testing.T, s *Solver, variant domain.Variant, ending domain.Ending, target int) {
	t.Helper()
	brute := newBruteForce(variant.Key, ending.Key, target)
	for n := range 2 * target * target {
		place, own, rival := n%2, n/2/target, n/2%target
		p := &position{dice: s.dice[variant.Key], ending: ending, target: target, place: place, sides: []side{{score: own}, {score: rival}}}
		o, err := s.outlook(t.Context(), p, asker{})
		if err != nil {
			t.Fatal(err)
		}
		for total, roll := range brute.rolls(place, own, rival)[:70] {
			want, hold := roll, brute.ended(place, own+total, rival)
			if p.total = total; total > 0 {
				want = max(roll, hold)
			}
			got := o.bestMove()
			if !near(got.worth, want, 1e-8) || total > 0 && !near(roll, hold, 1e-8) && (got.dice == 0) != (hold > roll) {
				t.Fatalf("%s, %s to %d, place %d, %d to %d with %d: %+v, want roll %.10f or hold %.10f",
					variant.Key, ending.Key, target, place, own, rival, total, got, roll, hold)
			}
			if variant.OneRoll {
				break
			}
		}
	}
}

// At the largest target brute force is too slow to solve, but quick enough to
// check that the solver's table gives itself back, which only the solution does.
func TestTheLargestTablesAreFixedPointsOfBruteForce(t *testing.T) {
	t.Parallel()
	const target = MaxExactTarget
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		table, err := solveDuel(t.Context().Err, newDice(variant), ending, target)
		if err != nil {
			t.Fatal(err)
		}
		b := &bruteForce{variant: variant.Key, ending: ending.Key, target: target, throws: bruteThrows(variant.Key), chases: map[int]float64{}}
		for n := range 2 * target {
			place, own := n%2, n/2
			b.start[place] = append(b.start[place], nil)
			for _, chance := range table.row(1-place, own) {
				b.start[place][own] = append(b.start[place][own], 1-chance)
			}
		}
		for n := 0; n < 2*target*target; n += 37 {
			place, own, rival := n%2, n/2/target, n/2%target
			if variant.OneRoll && max(own, rival)-min(own, rival) > 30 {
				continue // brute force has too few dice for a long chase
			}
			if got, want := b.start[place][own][rival], b.rolls(place, own, rival)[0]; !near(got, want, 1e-9) {
				t.Fatalf("%s, %s, place %d, %d to %d: %.12f, want %.12f", variant.Key, ending.Key, place, own, rival, got, want)
			}
		}
	})
}

func TestSoloMatchesBruteForce(t *testing.T) {
	t.Parallel()
	const target = 60
	s := running(t)
	for _, variant := range domain.Variants() {
		throws, turns := bruteThrows(variant.Key), make([]float64, target+bruteTotals)
		for change := 1.0; change > 1e-11; {
			change = 0
			for score := target - 1; score >= 0; score-- {
				fewest := 1 + bruteSoloTurn(variant, throws, turns, score, target)
				change, turns[score] = max(change, math.Abs(fewest-turns[score])), fewest
			}
		}
		for score := range target {
			got := advise(t, s, Query{variant.Key, "last_turn_for_everyone", target, []int{score}, 0})
			if !near(*got.ExpectedTurns, turns[score], 1e-8) || !got.Exact || got.WinProbability != 1 {
				t.Fatalf("%s from %d: %.9f turns in %+v, want %.9f", variant.Key, score, *got.ExpectedTurns, got, turns[score])
			}
		}
	}
}

func bruteSoloTurn(variant domain.Variant, throws []map[int]float64, turns []float64, score, target int) float64 {
	left, fewest := append([]float64(nil), turns...), math.Inf(1)
	highest := target - 1
	if variant.OneRoll {
		highest = score
	}
	for at := highest; at >= score; at-- {
		fewest = math.Inf(1)
		for _, throw := range throws {
			sum := throw[bruteBust]*turns[score] + throw[bruteWipe]*turns[0]
			for points, p := range throw {
				if points > 0 {
					sum += p * left[at+points]
				}
			}
			fewest = min(fewest, sum)
		}
		left[at] = min(left[at], fewest)
	}
	return fewest
}
