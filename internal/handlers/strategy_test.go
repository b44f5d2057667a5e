package handlers_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func near(t *testing.T, got, want, within float64) {
	t.Helper()
	if math.Abs(got-want) > within {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestAdviceGivesTheSolvedPositions(t *testing.T) {
	s := serve(t)
	for _, want := range vectors[struct {
		api.Advice
		Variant, Ending string
		Target          int
		Scores          [2]int
		TurnTotal       int `json:"turn_total"`
	}](t, "../strategy/testdata/optimal.jsonl") {
		got := pigtest.Read[api.Advice](s.anyone.Get(fmt.Sprintf("/v1/advice?variant=%s&ending=%s&target=%d&scores=%d,%d&turn_total=%d",
			want.Variant, want.Ending, want.Target, want.Scores[0], want.Scores[1], want.TurnTotal)))
		near(t, got.WinProbability, want.WinProbability, 1e-6)
		equal(t, []any{got.Action, got.Exact, got.Reason != ""}, []any{want.Action, true, true})
		if want.DiceCount != nil {
			equal(t, got.DiceCount, want.DiceCount)
		}
	}
	equal(t, pigtest.Read[api.Advice](s.anyone.Get("/v1/advice?scores=10,20,30")).Exact, false)
}

func TestTheOddsOfPig(t *testing.T) {
	odds := pigtest.Read[api.Odds](serve(t).anyone.Get("/v1/odds?turn_total=20"))
	for rolls, want := range map[int]float64{2: 0.694, 3: 0.579, 4: 0.482, 5: 0.402} {
		near(t, odds.Runs[rolls-1].Probability, want, 0.0005)
	}
	equal(t, []float64{odds.BustProbability, odds.AverageSafeRoll, odds.BreakEven, odds.ExpectedGain}, []float64{1.0 / 6, 4, 20, 0})
}

func TestAGamesAdviceAndReview(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	id := host.Launch(atTable).ID
	advice := func() string { return pigtest.Read[api.Advice](host.Get("/v1/games/" + id + "/advice")).Action }
	for range 5 {
		host.Play(id, "roll", `{"faces": [6]}`).Want(200)
	}
	equal(t, advice(), "hold")
	host.Play(id, "commit", "").Want(200)
	equal(t, advice(), "roll")
	host.Get("/v1/games/"+id+"/review").Refused(409, "game_not_over")
	host.Play(id, "roll", `{"faces": [1]}`).Want(200)
	bank(host, id, 100)
	host.Get("/v1/games/"+id+"/advice").Refused(409, "game_over")

	review := pigtest.Read[api.Review](s.anyone.Get("/v1/games/" + id + "/review"))
	equal(t, review.Chances[len(review.Chances)-1].WinProbabilities, []float64{0, 1})
	alice := review.Seats[0]
	if alice.Mistakes == 0 || alice.Choice >= 0 {
		t.Errorf("rolling on 30 should cost: %+v", alice)
	}

	quiet := host.Launch(`{"rules": {"advice": false}, "seats": [{"name": "A"}]}`).ID
	host.Get("/v1/games/"+quiet+"/advice").Refused(409, "advice_off")
}

func TestBotsPlayEveryVariantAndCarryOnAfterARestart(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		equal(t, each(pigtest.Read[api.StrategyList](host.Get("/v1/strategies")).Items, func(o api.Offer) string { return o.Key }),
			[]string{"hold_at_20", "keep_pace", "optimal"})
		s.stopBackgroundWork() // or the bots could finish before the restart
		var ids []string
		for i, variant := range []string{"pig", "two_dice", "big_pig", "hog"} {
			ids = append(ids, host.Launch(fmt.Sprintf(`{"rules": {"variant": %q, "target": 50, "ending": "finish_round", "announce_rolls": %v}, "seats": [
				{"kind": "bot", "strategy": "optimal", "team": "x"}, {"kind": "bot", "strategy": "keep_pace"},
				{"kind": "bot", "strategy": "hold_at_20", "hold_at": 9, "team": "x"}]}`, variant, i%2 == 0)).ID)
		}
		s.restart(0)
		for _, id := range ids {
			s.await(id, "the bots finish", finished)
		}

		game := host.Launch(`{"seats": [{"kind": "bot", "strategy": "hold_at_20"}, {"kind": "me"}], "first_seat": 0, "rules": {"target": 1000}}`)
		game = s.await(game.ID, "the bot has played", func(g api.Game) bool { return g.Turn.Seat == 1 })
		if score := game.Seats[0].Score; score != 0 && (score < 20 || score > 25) {
			t.Errorf("the bot held at %d", score)
		}
		host.Play(game.ID, "resign", `{"seat": 0}`).Refused(403, "forbidden")
	})
}
