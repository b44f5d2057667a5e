package domain_test

import (
	"math"
	"testing"

	"example.com/pig/internal/domain"
)

func TestRatingsMoveByElosRule(t *testing.T) {
	loser := func(points float64, gamesToday int) domain.Loser {
		return domain.Loser{Rating: domain.Rating{Points: points}, GamesToday: gamesToday}
	}
	for rule, c := range map[string]struct {
		winner float64
		losers []domain.Loser
		losses []float64
	}{
		"equals pass half the stake":        {1500, []domain.Loser{loser(1500, 1)}, []float64{16}},
		"400 points up is ten to one on":    {1900, []domain.Loser{loser(1500, 1)}, []float64{32.0 / 11}},
		"400 points down is ten to one off": {1500, []domain.Loser{loser(1900, 1)}, []float64{320.0 / 11}},
		"losers share the stake":            {1500, []domain.Loser{loser(1500, 1), loser(1900, 3)}, []float64{8, 160.0 / 11}},
		"a fourth game today is for fun":    {1500, []domain.Loser{loser(1500, 4)}, []float64{0}},
		"but only between those two":        {1500, []domain.Loser{loser(1500, 4), loser(1500, 1)}, []float64{0, 8}},
	} {
		winner, losers := domain.SettleRatings(domain.Rating{Points: c.winner, Games: 5, Wins: 2}, c.losers)
		gain := 0.0
		for i, loss := range c.losses {
			gain += loss
			if math.Abs(c.losers[i].Points-loss-losers[i].Points) > 1e-9 || (losers[i].Games == 1) != (loss > 0) || losers[i].Wins != 0 {
				t.Errorf("%s: loser %d has %+v, and should have lost %v", rule, i, losers[i], loss)
			}
		}
		counted := int(math.Min(1, math.Ceil(gain)))
		if math.Abs(c.winner+gain-winner.Points) > 1e-9 || winner.Games != 5+counted || winner.Wins != 2+counted {
			t.Errorf("%s: the winner has %+v, and should have gained %v", rule, winner, gain)
		}
	}
}
