package sheet

import (
	"iter"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// series has the numbers of a row or a column, without their signs. A bust is 0, and any other cell notGiven.
type series []int

func seriesOf(cells []string) series {
	numbers := make(series, len(cells))
	for i, cell := range cells {
		points, _, ok := turnOf(strings.TrimPrefix(cell, "-"))
		numbers[i] = points
		if !ok {
			numbers[i] = notGiven
		}
	}
	return numbers
}

func seriesOfEach(columns profiles) (all []series) {
	for _, p := range columns {
		all = append(all, seriesOf(p.cells))
	}
	return all
}

// derivation says how a series follows from others.
type derivation int

const (
	notDerived derivation = iota
	sum
	difference
	runningTotal
)

// derivationOf tries the sum and the gaps between the others, place by place and as they add up. Zeros prove nothing,
// so at least two of their numbers must have gone into it.
func derivationOf(s series, others []series) derivation {
	scored := 0
	for _, other := range others {
		scored += min(1, countOf(other, isPositive))
		if countOf(s, isPositive) > 1 && s.follows([]series{other}, true, sumOf) {
			return runningTotal
		}
	}
	lead := func(of []int) int { return of[len(of)-1] - of[len(of)-2] }
	for _, addsUp := range []bool{false, true} {
		switch {
		case scored < 2:
		case s.follows(others, addsUp, sumOf):
			return sum
		case s.follows(others, addsUp, lead), s.follows(others, addsUp,
			func(of []int) int { return of[len(of)-1] - of[0] }):
			return difference
		}
	}
	return notDerived
}

// follows reports whether a formula gives each number from the others' in its place, which it is handed in rising order.
func (s series) follows(others []series, addsUp bool, formula func([]int) int) bool {
	values, scored := make([]int, len(others)), 0
	for i, number := range s {
		for j, other := range others {
			if !addsUp {
				values[j] = 0
			}
			values[j] += max(other[i], 0)
			if number > 0 && values[j] > 0 {
				scored++
			}
		}
		if number != notGiven && number != formula(slices.Sorted(slices.Values(values))) {
			return false
		}
	}
	return scored > 1
}

func isPositive(n int) bool { return n > 0 }

func sumOf(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// helpersAmong gives each way in which some series may only follow from the others, by their places.
func helpersAmong(all []series) (ways []map[int]derivation) {
	var players []series
	helpers := map[int]derivation{}
	for i, s := range all {
		if how := derivationOf(s, players); how != notDerived {
			helpers[i] = how
		} else {
			players = append(players, s)
		}
	}
	if len(helpers) > 0 {
		ways = append(ways, helpers)
	}
	for i, s := range all {
		// A sum may also come first, and a difference between the two players. One of several may be chance.
		how := derivationOf(s, slices.Delete(slices.Clone(all), i, i+1))
		isInPlace := how == sum && i == 0 || how == difference && i == 1 && len(all) == 3
		if isInPlace || helpers[i] != notDerived && helpers[i] != runningTotal && len(helpers) == 2 {
			ways = append(ways, map[int]derivation{i: sum})
		}
	}
	return ways
}

// sumsAmong finds the rounds that add up all before them, as rows of totals would. To repeat the first is no sign.
func sumsAmong(rounds []series) map[int]bool {
	for fewest := 1; fewest <= 2; fewest++ {
		sums, totals, counted, scored, isSign := map[int]bool{}, make(series, len(itemAt(rounds, 0))), 0, 0, false
		for i, round := range rounds {
			isSame := slices.EqualFunc(round, totals, func(n, total int) bool { return max(n, 0) == total })
			if isSame && counted >= fewest && scored > 0 && !sums[i-1] {
				sums[i], isSign = true, isSign || counted > 1 && scored > 1
				continue
			}
			counted++
			for seat, points := range round {
				totals[seat], scored = totals[seat]+max(points, 0), scored+min(max(points, 0), 1)
			}
		}
		if isSign {
			return sums
		}
	}
	return nil
}

// isRunningScore reports whether a column of the long layout adds up another, player by player, from either end.
func isRunningScore(scores, points profile, names profiles) bool {
	written, turns := seriesOf(scores.cells), seriesOf(points.cells)
	addsUp := func(rows iter.Seq2[int, int]) bool {
		totals := map[string]int{}
		for i, score := range rows {
			name := domain.NameKey(names[0].cells[i] + names[len(names)-1].cells[i])
			totals[name] += max(turns[i], 0)
			if score != totals[name] {
				return false
			}
		}
		return true
	}
	return len(names) > 0 && (addsUp(slices.All(written)) || addsUp(slices.Backward(written)))
}
