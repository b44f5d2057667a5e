package simulation

import (
	"cmp"
	"fmt"
	"math"

	"example.com/pig/api"
)

const firstRating = 1500

// ratingPointsOnlyPass: what one account gains, others lose, and each rating is the sum of its history.
func ratingPointsOnlyPass(w *world) invariant {
	sumOfGains := func() (sum float64) {
		for _, p := range w.players { // a run is too short for a deleted one's results to be forgotten
			if r := w.get(w.operator, "/v1/operator/players/"+p.id); r.ok() {
				sum += *cmp.Or(decode[api.PlayerRecord](r.data).Rating, new(float64(firstRating))) - firstRating
			}
		}
		return sum
	}
	return invariant{
		inTheEnd: func() error {
			if sum := sumOfGains(); !near(sum, 0) {
				return fmt.Errorf("all accounts together have gained %v rating points", sum)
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
