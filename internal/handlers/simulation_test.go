package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestALessonRanksPupilsStrategies(t *testing.T) {
	s := serve(t)
	simulate := func(seed string) api.Simulation {
		return pigtest.Read[api.Simulation](s.anyone.Post("/v1/simulations", `{"rules": {"target": 50}, "entrants": [
			{"name": "Timid", "rolls": 1}, {"name": " Perfect ", "strategy": "optimal"}, {"name": "Greedy", "hold_at": 10}]`+seed+`}`))
	}
	lesson := simulate(`, "seed": 0`)
	equal(t, each(lesson.Items, func(r api.WinRate) string { return r.Name }), []string{"Perfect", "Greedy", "Timid"})
	equal(t, []int{len(lesson.Matches), lesson.Games, int(lesson.Seed)}, []int{3, 1000, 0})
	best := lesson.Items[0]
	equal(t, best.Wins, lesson.Matches[0].Seats[1].Wins+lesson.Matches[2].Seats[0].Wins)
	equal(t, best.WinRate, float64(best.Wins)/2000)
	equal(t, best.Low < best.WinRate && best.WinRate < best.High && best.High-best.Low < 0.05, true)

	equal(t, simulate(`, "seed": 0`), lesson)
	equal(t, simulate(`, "seed": 1`).Items[0].Wins != best.Wins, true)
	unseeded := simulate("")
	equal(t, simulate(fmt.Sprint(`, "seed": `, unseeded.Seed)), unseeded)
}

func TestALessonThatCannotBePlayedSaysWhy(t *testing.T) {
	s := serve(t)
	const ann = `{"name": "Ann", "hold_at": 20}`
	for body, want := range map[string]string{
		`"entrants": [` + ann + `]`:                                                                        "entrants",
		`"entrants": [` + strings.Repeat(ann+",", 40) + ann + `]`:                                          "40",
		`"entrants": [` + ann + `, {"name": "ANN", "rolls": 2}]`:                                           "Two entrants are called ANN",
		`"entrants": [` + ann + `, {"name": "Bo"}]`:                                                        "Give Bo one way to play",
		`"entrants": [` + ann + `, {"name": "Bo", "rolls": 2, "hold_at": 9}]`:                              "Give Bo one way to play",
		`"entrants": [` + ann + `, {"name": "Bo", "dice_count": 2}]`:                                       "nobody chooses the number of dice",
		`"entrants": [` + ann + `, {"name": "Bo", "rolls": 2}], "rules": {"variant": "hog"}`:               "A turn of Hog is one roll",
		`"entrants": [` + ann + `, {"name": "Bo", "rolls": 2}], "rules": {"target": 201}`:                  "plays to 200 at most",
		`"entrants": [` + ann + `, {"name": "B", "rolls": 2}, {"name": "C", "rolls": 3}], "games": 333334`: "1 to 333333 games a match",
	} {
		contains(t, s.anyone.Post("/v1/simulations", "{"+body+"}").Refused(400, "invalid_request").Detail, want)
	}
}
