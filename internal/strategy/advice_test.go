package strategy

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/pig/internal/domain"
)

const (
	first    = "first_to_target"
	lastTurn = "last_turn_for_everyone"
	round    = "finish_round"
)

func TestAdviceInAGame(t *testing.T) {
	t.Parallel()
	s := running(t)
	two, three := []string{"", ""}, []string{"", "", ""}
	for _, c := range []struct {
		name, variant, ending, story string
		teams                        []string
		action                       domain.Action
		chance                       float64
		reason                       string
	}{
		{"a commitment binds even a winner", "pig", first, "+98 +0 6 commit", two, "roll", -1, "announced"},
		{"the target is banked", "pig", first, "+98 +0 6", two, "hold", 1, "banking your 6 points wins"},
		{"a tie in a last turn rolls on", "pig", lastTurn, "+94 +100 6", two, "roll", 5.0 / 6, "still need 1 point to"},
		{"the lead in a last turn is banked", "pig", lastTurn, "+95 +100 6", two, "hold", 1, "wins the game"},
		{"a hopeless last turn still rolls", "pig", lastTurn, "+5000 6", two, "roll", 0, "need 4995 points"},
		{"the opener must expect an answer", "pig", round, "+94 +99 6", two, "roll", -1, "too easy to beat"},
		{"the closer need not", "pig", round, "+99 +94 +0 6", two, "hold", 1, "wins the game"},
		{"a later last turn can still pass", "pig", lastTurn, "+0 +99 +99 +100 2", three, "roll", -1, "too easy to beat"},
		{"a resigned leader does not count", "pig", lastTurn, "+0 +50 +20 +100 resign:0 6 6 6 6 6 6 6 6 6 6", three, "hold", -1, "keeping"},
		{"hog keeps the dice it announced", "hog", lastTurn, "+0 +99 +100 commit:2", two, "roll", 25.0 / 36, "announced"},
		{"hog knows when it is lost", "hog", lastTurn, "+600", two, "roll", 0, "no roll can catch"},
	} {
		got := atTable(t, rulesOf(c.variant, c.ending, 100), c.story, c.teams...).advice(s)
		if got.Action != c.action || c.chance >= 0 && !near(got.WinProbability, c.chance, 1e-9) || !strings.Contains(got.Reason, c.reason) {
			t.Errorf("%s: %+v", c.name, got)
		}
	}
}

func TestTeamsAndResignationsComeDownToSides(t *testing.T) {
	t.Parallel()
	s := running(t)
	want := advise(t, s, Query{"pig", round, 100, []int{30, 40}, 6})
	for name, p := range map[string]*played{
		"teams":    atTable(t, rulesOf("pig", round, 100), "+30 +40 6", "a", "b", "a", "b"),
		"resigned": atTable(t, rulesOf("pig", round, 100), "+90 +30 +40 resign:0 6", "", "", ""),
	} {
		if got := p.advice(s); !got.Exact || got.WinProbability != want.WinProbability {
			t.Errorf("%s: %+v, want %+v", name, got, want)
		}
	}
}

func TestAScorePastTheTargetMeansALastTurn(t *testing.T) {
	t.Parallel()
	got := advise(t, NewSolver(), Query{"pig", lastTurn, 100, []int{90, 104}, 14})
	if got.Action != domain.ActionRoll || !near(got.WinProbability, 5.0/6, 1e-12) || got.Choices[1].WinProbability != 0 {
		t.Errorf("%+v", got)
	}
}

func TestImpossibleQueriesAreRefused(t *testing.T) {
	t.Parallel()
	s := NewSolver()
	for _, c := range []struct {
		field string
		Query
	}{
		{"variant", Query{"pass_the_pigs", first, 100, []int{0, 0}, 0}},
		{"ending", Query{"pig", "sudden", 100, []int{0, 0}, 0}},
		{"target", Query{"pig", first, 0, []int{0, 0}, 0}},
		{"target", Query{"pig", first, domain.MaxTarget + 1, []int{0, 0}, 0}},
		{"scores", Query{"pig", first, 100, nil, 0}},
		{"scores", Query{"pig", first, 100, make([]int, domain.MaxSeats+1), 0}},
		{"scores", Query{"pig", first, 100, []int{0, -1}, 0}},
		{"scores", Query{"pig", first, 100, []int{0, 100}, 0}},
		{"scores", Query{"pig", round, 100, []int{0, 100}, 0}},
		{"scores", Query{"pig", lastTurn, 100, []int{100, 0}, 0}},
		{"scores", Query{"pig", lastTurn, 100, []int{0, MaxPoints + 1}, 0}},
		{"turn_total", Query{"pig", first, 100, []int{0, 0}, -1}},
		{"turn_total", Query{"pig", first, 100, []int{0, 0}, MaxPoints + 1}},
		{"turn_total", Query{"hog", first, 100, []int{0, 0}, 5}},
	} {
		_, err := s.Advise(t.Context(), c.Query)
		if faultyField(err) != c.field {
			t.Errorf("%+v: got %v, want a fault in %s", c.Query, err, c.field)
		}
	}
}

func faultyField(err error) string {
	if refusal, ok := errors.AsType[*domain.Error](err); ok && len(refusal.Faults) == 1 {
		return refusal.Faults[0].Field
	}
	return ""
}

func TestAnyAdviceIsTheBestOfItsChoices(t *testing.T) {
	t.Parallel()
	s := running(t)
	rapid.Check(t, func(r *rapid.T) {
		variant := rapid.SampledFrom(domain.Variants()).Draw(r, "variant")
		q := Query{Variant: variant.Key, Ending: rapid.SampledFrom(domain.Endings()).Draw(r, "ending").Key}
		q.Target = rapid.SampledFrom([]int{1, 3, 40, 201, 1000, domain.MaxTarget}).Draw(r, "target")
		q.Scores = rapid.SliceOfN(rapid.IntRange(0, q.Target-1), 1, domain.MaxSeats).Draw(r, "scores")
		if !variant.OneRoll {
			q.TurnTotal = rapid.IntRange(0, MaxPoints).Draw(r, "total")
		}
		got := advise(t, s, q)
		if got.Exact != (len(q.Scores) <= 2 && q.Target <= MaxExactTarget) || strings.Count(got.Reason, ".") != 1 {
			r.Fatalf("%+v", got)
		}
		if !slices.ContainsFunc(got.Choices, func(c Choice) bool { return c.Action == got.Action && c.DiceCount == got.DiceCount }) {
			r.Fatalf("not among its choices: %+v", got)
		}
		for _, c := range got.Choices {
			if !(c.WinProbability >= 0 && c.WinProbability <= got.WinProbability+1e-12) || c.ExpectedTurns != nil && !(*c.ExpectedTurns >= 1) {
				r.Fatalf("choice %+v in %+v", c, got)
			}
		}
	})
}

func TestTheEstimateCarriesOnFromTheExactAnswer(t *testing.T) {
	t.Parallel()
	s := running(t)
	for _, ending := range domain.Endings() {
		for n := range 100 {
			own, rival := n/10*21, n%10*21
			exact := advise(t, s, Query{"pig", ending.Key, 200, []int{own, rival}, 8})
			estimate := advise(t, s, Query{"pig", ending.Key, 201, []int{own + 1, rival + 1}, 8})
			if estimate.Exact || !near(estimate.WinProbability, exact.WinProbability, 0.07) {
				t.Errorf("%s, %d to %d: %.3f, exactly %.3f", ending.Key, own, rival, estimate.WinProbability, exact.WinProbability)
			}
		}
	}
}

func TestALongGameIsPlayedForPoints(t *testing.T) {
	t.Parallel()
	s := running(t)
	for _, scores := range [][]int{{0, 0}, {9000, 0}, {0, 9000}, {500, 400, 700}, {0}} {
		for total, want := range map[int]domain.Action{15: domain.ActionRoll, 26: domain.ActionHold} {
			if got := advise(t, s, Query{"pig", first, domain.MaxTarget, scores, total}); got.Action != want {
				t.Errorf("%v with %d: %+v", scores, total, got)
			}
		}
	}
}
