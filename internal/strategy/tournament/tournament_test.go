package tournament

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
)

func newSolver(t *testing.T) *strategy.Solver {
	t.Helper()
	solver := strategy.NewSolver()
	go solver.Run(t.Context())
	return solver
}

func pigPlan(games int, entrants ...string) Plan {
	return Plan{Entrants: entrants, Games: games, Variant: "pig", Ending: "first_to_target", Target: 100, Seed: 1}
}

func play(t *testing.T, solver *strategy.Solver, plan Plan) Result {
	t.Helper()
	tournament, err := New(plan)
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	result, err := tournament.Play(t.Context(), solver, func() { games++ })
	if err != nil || games != tournament.Games() {
		t.Fatalf("%d of %d games: %v", games, tournament.Games(), err)
	}
	return result
}

// Short games keep this quick, and the ending matters most in them. docs/strategy.md has the same for games to 100.
func TestTheOpenerWinsAsOftenAsTheSolverSays(t *testing.T) {
	solver := newSolver(t)
	for _, variant := range domain.Variants() {
		for _, ending := range domain.Endings() {
			plan := pigPlan(6000, domain.Optimal, domain.Optimal)
			plan.Variant, plan.Ending, plan.Target = variant.Key, ending.Key, 25
			want, err := solver.Advise(t.Context(), strategy.Query{Variant: plan.Variant, Ending: plan.Ending, Target: plan.Target, Scores: []int{0, 0}})
			if err != nil {
				t.Fatal(err)
			}
			// One and a half times the 95% interval of one match is the 96% interval of all twelve.
			got := play(t, solver, plan).Matches[0].Opener
			if math.Abs(got.WinRate-want.WinProbability) > 1.5*(got.High-got.Low)/2 {
				t.Errorf("%s, %s: %+v, want %.4f", variant.Key, ending.Key, got, want.WinProbability)
			}
		}
	}
}

func TestOptimalBeatsBothOtherBotsAtTheTable(t *testing.T) {
	solver := newSolver(t)
	for _, rival := range []string{domain.HoldAt20, domain.KeepPace} {
		plan := pigPlan(6000, domain.Optimal, rival)
		plan.Ending, plan.Target = "last_turn_for_everyone", 30
		if got := play(t, solver, plan).Matches[0].Seats[0]; got.Low <= 0.5 {
			t.Errorf("against %s: %+v", rival, got)
		}
	}
}

func TestASeedGivesOneResultOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	solver, plan := newSolver(t), pigPlan(200, "hold_at_20:15", domain.KeepPace, domain.Optimal)
	plan.Together = true
	one := play(t, solver, plan)
	runtime.GOMAXPROCS(7)
	if seven := play(t, solver, plan); !reflect.DeepEqual(one, seven) {
		t.Errorf("on one core:\n%v\non seven:\n%v", one, seven)
	}
	plan.Seed++
	if other := play(t, solver, plan); reflect.DeepEqual(one.Matches, other.Matches) {
		t.Errorf("another seed gave the same:\n%v", other)
	}
}

func TestAGameWithNoEndIsCountedApart(t *testing.T) {
	plan := pigPlan(1, "hold_at_20:10000", "hold_at_20:10000")
	plan.Target = domain.MaxTarget
	if result := play(t, strategy.NewSolver(), plan); result.Matches[0].Unfinished != 1 || !strings.Contains(result.String(), "too long") {
		t.Error(result)
	}
}

func TestPlayStopsWhenAsked(t *testing.T) {
	tournament, err := New(pigPlan(MaxGames, domain.HoldAt20, domain.KeepPace))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	if _, err := tournament.Play(ctx, strategy.NewSolver(), stop); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestImpossiblePlansAreRefused(t *testing.T) {
	noVariant := pigPlan(1, "optimal", "optimal")
	noVariant.Variant = "boar"
	for want, plan := range map[string]Plan{
		"Name 2 to":        pigPlan(1, "optimal"),
		"A match has":      pigPlan(0, "optimal", "optimal"),
		"no such strategy": pigPlan(1, "optimal", "lucky"),
		`"optimal:3"`:      pigPlan(1, "optimal", "optimal:3"),
		`"hold_at_20:x"`:   pigPlan(1, "optimal", "hold_at_20:x"),
		"no such variant":  noVariant,
	} {
		tournament, err := New(plan)
		if err == nil {
			_, err = tournament.Play(t.Context(), strategy.NewSolver(), func() {})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
