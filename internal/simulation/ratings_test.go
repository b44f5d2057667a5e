package simulation

import (
	"fmt"
	"math"

	"example.com/pig/api"
)

const firstRating = 1500

// ratingPointsOnlyPass: what one account gains, others lose, and each rating is the sum of its history.
func ratingPointsOnlyPass(w *world) invariant {
	// A deleted account takes its points along, so the sum is noted afresh after each deletion.
	var (
		wantSum      float64
		knownDeleted int
	)
	sumOfGains := func() (sum float64) {
		for _, p := range read[api.PlayerRecordPage](w, w.operator, "/v1/operator/players").Items {
			if p.Rating != nil {
				sum += *p.Rating - firstRating
			}
		}
		return sum
	}
	return invariant{
		afterStep: func() error {
			if deleted := len(filter(w.players, (*player).deleted)); deleted != knownDeleted {
				change(w, &knownDeleted, deleted)
				change(w, &wantSum, sumOfGains())
			}
			return nil
		},
		inTheEnd: func() error {
			if sum := sumOfGains(); !near(sum, wantSum) {
				return fmt.Errorf("all accounts together have gained %v rating points, and not %v", sum, wantSum)
			}
			for _, p := range w.activePlayers() {
				want := float64(firstRating)
				for _, c := range read[api.RatingChangePage](w, p, "/v1/players/"+p.id+"/ratings").Items {
					want += c.Change
				}
				if got := read[api.Profile](w, p, "/v1/players/"+p.id).Rating; got != nil && !near(*got, want) {
					return fmt.Errorf("%s has the rating %v, and a history that comes to %v", p.name, *got, want)
				}
			}
			return nil
		},
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
