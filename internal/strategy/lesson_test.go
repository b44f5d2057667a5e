package strategy

import (
	"fmt"
	"math"
	"reflect"
	"testing"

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
	five := func(int) domain.Throw { return domain.Throw{Points: 5} }
	winner, err := lesson.engine.Play(entrants, 0, five, t.Context().Err)
	if scores := scoresOf(lesson.engine); err != nil || winner != 0 || !reflect.DeepEqual(scores, []int{20, 5}) {
		t.Errorf("%d won with %v, want 15 and 5 against 5: %v", winner, scores, err)
	}
}

func TestGamesThatGoOnForEverAreNobodysWins(t *testing.T) {
	t.Parallel()
	entrants := []Entrant{{Name: "A", DiceCount: 100}, {Name: "B", DiceCount: 99}}
	result := playLesson(t, NewSolver(), LessonPlan{Rules: rulesOf("hog", first, 100), Entrants: entrants, Games: 10})
	if result.Matches[0].Unfinished != 10 || result.Overall[0].Wins != 0 {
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

func BenchmarkLesson(b *testing.B) {
	plan := LessonPlan{Rules: rulesOf("pig", first, 100), Games: 100}
	for holdAt := 10; holdAt < 40; holdAt++ {
		plan.Entrants = append(plan.Entrants, Entrant{Name: fmt.Sprint("Hold at ", holdAt), HoldAt: holdAt})
	}
	lesson, err := NewSolver().NewLesson(b.Context(), plan)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := lesson.Play(b.Context().Err); err != nil {
			b.Fatal(err)
		}
	}
}
