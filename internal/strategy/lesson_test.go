package strategy

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"example.com/pig/internal/domain"
)

func newLesson(t *testing.T, s *Solver, plan LessonPlan) *Lesson {
	t.Helper()
	lesson, err := s.NewLesson(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func playLesson(t *testing.T, s *Solver, plan LessonPlan) LessonResult {
	t.Helper()
	result, err := newLesson(t, s, plan).Play(t.Context().Err)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func facesFrom(seed uint64) func(count int) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(count int) []int {
		faces := make([]int, count)
		for i := range faces {
			faces[i] = 1 + random.IntN(domain.Faces)
		}
		return faces
	}
}

// byTheRules has bots play a game through the domain.
func byTheRules(t *testing.T, s *Solver, setup domain.Setup, faces func(count int) []int) (game domain.Game) {
	var command domain.Command = domain.Create{ID: "lesson", Setup: setup}
	for {
		events, err := domain.Decide(game, command, time.Time{}, func(_, count int, _ string) []int { return faces(count) })
		if err != nil {
			t.Fatal(err)
		}
		game = domain.Apply(game, events...)
		if game.Status.Over() {
			return game
		}
		command, err = s.BotMove(t.Context(), &game)
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestALessonsGamesEndAsTheRulesEndThem(t *testing.T) {
	t.Parallel()
	s := running(t)
	entrants := []Entrant{{Name: "A", Strategy: domain.Optimal}, {Name: "B", Strategy: domain.KeepPace}, {Name: "C", HoldAt: 12}}
	seats := bots(domain.Optimal, domain.KeepPace, domain.HoldAt20)
	seats[2].HoldAt = 12
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		rules := rulesOf(variant.Key, ending.Key, 60)
		lesson := newLesson(t, s, LessonPlan{Rules: rules, Entrants: entrants, Games: 1})
		for seed := range 60 {
			a, b, opener := seed%3, (seed+1)%3, seed%2
			setup := domain.Setup{Rules: rules, Seats: []domain.Seat{seats[a], seats[b]}, FirstSeat: &opener}
			want := byTheRules(t, s, setup, facesFrom(uint64(seed)))
			faces := facesFrom(uint64(seed))
			winner, _ := lesson.playGame([2]*Entrant{&entrants[a], &entrants[b]}, opener, func(dice int) domain.Throw { return variant.Score(faces(dice)) })
			for _, side := range lesson.game.sides {
				if side.score != want.Score(side.index) || winner != want.Winners[0] {
					t.Fatalf("%+v, seed %d: %d won with %+v, but by the rules %v with %+v", rules, seed, winner, lesson.game.sides, want.Winners, want.Sides)
				}
			}
		}
	})
}

func TestThrowsComeAsOftenAsTheirChances(t *testing.T) {
	t.Parallel()
	for _, variant := range domain.Variants() {
		count := min(2, variant.MaxDice)
		throws := int(math.Pow(domain.Faces, float64(count)))
		got, want := map[domain.Throw]int{}, map[domain.Throw]int{}
		r := newDice(variant).rollOf(count)
		for n := range throws {
			got[r.at((float64(n)+0.5)/float64(throws))]++
			want[variant.Score([]int{n%domain.Faces + 1, n/domain.Faces + 1}[:count])]++
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, want %v", variant.Key, got, want)
		}
	}
}

func TestAnEntrantCountsItsRollsAndBanksAWin(t *testing.T) {
	t.Parallel()
	entrants := []Entrant{{Name: "Three", Rolls: 3}, {Name: "One", Rolls: 1}}
	lesson := newLesson(t, NewSolver(), LessonPlan{Rules: rulesOf("pig", first, 20), Entrants: entrants, Games: 1})
	winner, _ := lesson.playGame([2]*Entrant{&entrants[0], &entrants[1]}, 0, func(int) domain.Throw { return domain.Throw{Points: 5} })
	if sides := lesson.game.sides; winner != 0 || sides[0].score != 20 || sides[1].score != 5 {
		t.Errorf("%d won with %+v, want 15 and 5 against 5", winner, sides)
	}
}

func TestGamesThatGoOnForEverAreNobodysWins(t *testing.T) {
	t.Parallel()
	entrants := []Entrant{{Name: "A", DiceCount: 100}, {Name: "B", DiceCount: 99}}
	result := playLesson(t, NewSolver(), LessonPlan{Rules: rulesOf("hog", first, 100), Entrants: entrants, Games: 10})
	if result.Matches[0].Unfinished != 10 || result.Standings[0].Wins != 0 {
		t.Errorf("%+v", result)
	}
}

func TestWilsonsInterval(t *testing.T) {
	for _, want := range []Rate{{0, 0, 0, 0.2775}, {5, 0.5, 0.2366, 0.7634}} {
		if got := RateOf(want.Wins, 10); math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) > 1e-4 {
			t.Errorf("%+v, want %+v", got, want)
		}
	}
}
