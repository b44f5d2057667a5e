package domain_test

import (
	"math"
	"testing"

	"example.com/pig/internal/domain"
)

func TestRatingsMoveByElosRule(t *testing.T) {
	loser := func(points float64, gamesToday int) domain.Loser {
		return domain.Loser{Rating: domain.Rating{Points: domain.PointsOf(points), Established: true}, GamesToday: gamesToday}
	}
	newcomer := domain.Loser{Rating: domain.Rating{Points: domain.PointsOf(1500)}, GamesToday: 1}
	type losers = []domain.Loser
	for rule, c := range map[string]struct {
		winner, fromProvisional float64
		losers                  losers
		losses                  []float64
	}{
		"equals pass half the stake":        {1500, 0, losers{loser(1500, 1)}, []float64{16}},
		"400 points up is ten to one on":    {1900, 0, losers{loser(1500, 1)}, []float64{32.0 / 11}},
		"400 points down is ten to one off": {1500, 0, losers{loser(1900, 1)}, []float64{320.0 / 11}},
		"losers share the stake":            {1500, 0, losers{loser(1500, 1), loser(1900, 3)}, []float64{8, 160.0 / 11}},
		"a fourth game today is for fun":    {1500, 0, losers{loser(1500, 4)}, []float64{0}},
		"but only between those two":        {1500, 0, losers{loser(1500, 4), loser(1500, 1)}, []float64{0, 8}},
		"a newcomer pays up to the limit":   {1500, 48, losers{newcomer}, []float64{16}},
		"and keeps the rest":                {1500, 60, losers{newcomer}, []float64{4}},
		"as several do alike":               {1500, 60, losers{newcomer, newcomer}, []float64{2, 2}},
		"the established pay in full":       {1500, 70, losers{newcomer, loser(1500, 1)}, []float64{0, 8}},
	} {
		winner := domain.Winner{
			Rating: domain.Rating{Points: domain.PointsOf(c.winner)}, FromProvisional: domain.PointsOf(c.fromProvisional),
		}
		for i, loss := range domain.Losses(winner, c.losers) {
			if math.Abs(loss.Float()-c.losses[i]) > 1e-6 {
				t.Errorf("%s: loser %d loses %v, and should lose %v", rule, i, loss.Float(), c.losses[i])
			}
		}
	}
}

func TestWhatEstablishesAnAccount(t *testing.T) {
	for _, c := range []struct {
		games, opponents, days int
		want                   bool
	}{{10, 5, 3, true}, {9, 5, 3, false}, {10, 4, 3, false}, {10, 5, 2, false}} {
		experience := domain.Experience{Opponents: c.opponents, Days: c.days}
		if got := (domain.Rating{Games: c.games}).MayBecomeEstablished() && experience.Establishes(); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
