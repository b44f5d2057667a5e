package noisy

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
)

// BenchmarkLeagues times the largest jobs of a league and of a lesson, beside the same bystanders.
func BenchmarkLeagues(b *testing.B) {
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		for _, n := range []neighbour{
			{"round", seatsFiveHundred(0)}, {"hooked-round", seatsFiveHundred(4)}, {"standings", readsLeagueStandings}, {"lesson", teachesLesson},
		} {
			b.Run(n.name, func(b *testing.B) { measure(b, newDatabase(b), n) })
		}
	})
}

// largestLeague gives the path of a new league of 500.
func (c *caller) largestLeague() string {
	var roster []string
	for i := range 500 {
		roster = append(roster, fmt.Sprintf(`{"name":"Pupil %d"}`, i))
	}
	body := `{"name":"School","rules":{"dice":"table"},"members":[` + strings.Join(roster, ",") + `]}`
	return "/v1/leagues/" + decode[api.League](c.b, c.must(http.StatusCreated, "POST", "/v1/leagues", body)).ID
}

// seatsFiveHundred reports the slowest of several rounds and of their bells. Tables of two make the most games,
// and each goes to so many webhooks.
func seatsFiveHundred(webhooks int) func(*street) func() {
	return func(s *street) func() {
		owner := s.player()
		league := owner.largestLeague()
		for range webhooks {
			owner.must(http.StatusCreated, "POST", "/v1/webhooks", s.receiver(func(http.ResponseWriter, *http.Request) {}))
		}
		return func() {
			var rounds, bells []time.Duration
			for i, seating := range []string{`{"table_size":2}`, `{"table_size":6}`, `{"table_size":2,"pairing":"swiss"}`, `{"pairing":"round_robin"}`} {
				rounds = append(rounds, owner.must(http.StatusCreated, "POST", league+"/rounds", seating).took)
				bells = append(bells, owner.must(http.StatusOK, "POST", fmt.Sprintf("%s/rounds/%d/finish", league, i+1), "").took)
			}
			s.reportWithin("round-ms", millis(slices.Max(rounds)), 1000)
			s.report("bell-ms", millis(slices.Max(bells)))
		}
	}
}

// readsLeagueStandings plays 10,000 games in 40 rounds, and then seats one more.
func readsLeagueStandings(s *street) func() {
	owner := s.player()
	league := owner.largestLeague()
	for range 40 {
		games := decode[api.Round](s.b, owner.must(http.StatusCreated, "POST", league+"/rounds", `{"table_size":2}`)).Games
		inParallel(len(games), 32, func(i int) { owner.must(http.StatusOK, "POST", "/v1/games/"+games[i].ID+"/turns", `{"points":100}`) })
	}
	return func() {
		var times []time.Duration
		for range 41 {
			times = append(times, owner.must(http.StatusOK, "GET", league+"/standings", "").took)
		}
		s.reportWithin("standings-ms", millis(percentile(times, 50)), 50)
		s.reportWithin("round-ms", millis(owner.must(http.StatusCreated, "POST", league+"/rounds", `{"table_size":2,"pairing":"swiss"}`).took), 1000)
	}
}

// teachesLesson includes the wait for the optimal bot's table.
func teachesLesson(s *street) func() {
	entrants := []string{`{"name":"Perfect","strategy":"optimal"}`, `{"name":"Pacer","strategy":"keep_pace"}`}
	for i := range 14 {
		entrants = append(entrants, fmt.Sprintf(`{"name":"Holder %d","hold_at":%d}`, i, 5+3*i), fmt.Sprintf(`{"name":"Roller %d","rolls":%d}`, i, 1+i))
	}
	teacher := s.player()
	return func() {
		lesson := teacher.must(http.StatusOK, "POST", "/v1/simulations", `{"entrants":[`+strings.Join(entrants, ",")+`]}`)
		s.reportWithin("lesson-ms", millis(lesson.took), 3000)
	}
}
