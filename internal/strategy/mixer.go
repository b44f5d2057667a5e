package strategy

import (
	"math"
	"slices"
)

// mixer speeds up the search for a guess that gives itself back, by Anderson's
// method: the next guess is the mix of the latest results whose errors best cancel.
type mixer struct {
	results, errors [][]float64 // the latest first
}

// mixerMemory is how many results are mixed.
const mixerMemory = 10

func (m *mixer) next(guess, result []float64) []float64 {
	miss := minus(result, guess)
	mixed, left := slices.Clone(result), slices.Clone(miss)
	// Least squares by Gram-Schmidt. What is done to a difference of errors is done to its difference of results.
	var axes, moves [][]float64
	for i := range m.results {
		axis, move := minus(miss, m.errors[i]), minus(result, m.results[i])
		whole := dot(axis, axis)
		for j := range axes {
			shared := dot(axis, axes[j]) / dot(axes[j], axes[j])
			subtract(axis, shared, axes[j])
			subtract(move, shared, moves[j])
		}
		size := dot(axis, axis)
		if math.Sqrt(size) <= 1e-6*math.Sqrt(whole) {
			continue // it tells nothing new
		}
		share := dot(left, axis) / size
		subtract(left, share, axis)
		subtract(mixed, share, move)
		axes, moves = append(axes, axis), append(moves, move)
	}
	kept := min(len(m.results), mixerMemory-1)
	m.results, m.errors = slices.Insert(m.results[:kept], 0, result), slices.Insert(m.errors[:kept], 0, miss)
	return mixed
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func minus(a, b []float64) []float64 {
	difference := slices.Clone(a)
	subtract(difference, 1, b)
	return difference
}

func subtract(from []float64, times float64, b []float64) {
	for i := range from {
		from[i] -= times * b[i]
	}
}
