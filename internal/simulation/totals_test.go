package simulation

import (
	"cmp"
	"fmt"
	"slices"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/pig/api"
)

// totalsEqualARecount: statistics, standings and the operator's summary are what the games add up to.
func totalsEqualARecount(w *world) invariant {
	return invariant{inTheEnd: func() error {
		faults := []error{w.checkSummary()}
		for _, p := range w.activePlayers() {
			faults = append(faults, w.checkStatistics(p), w.checkStandings(p))
		}
		for _, l := range w.allLeagues() {
			faults = append(faults, w.checkLeague(l))
		}
		return cmp.Or(faults...)
	}}
}

func same[T any](what string, got, want T) error {
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		return fmt.Errorf("%s (-want +got):\n%s", what, diff)
	}
	return nil
}

type turn struct {
	round, seat, points int
	isBust              bool
}

// turnsOf gives the finished turns that no undo has taken back.
func turnsOf(g *game) (turns []turn) {
	var standing []api.Event
	for _, e := range g.log {
		switch e.Type {
		case "undone":
			standing = filter(standing, func(earlier api.Event) bool { return earlier.Version <= *e.ToVersion })
		case "turn_ended":
			standing = append(standing, e)
		}
	}
	rounds := map[int]int{} // without teams, each seat has one turn in a round
	for _, e := range standing {
		rounds[*e.Seat]++
		isBust := *e.Outcome == "bust" || *e.Outcome == "wiped"
		turns = append(turns, turn{round: rounds[*e.Seat], seat: *e.Seat, points: value(e.Points), isBust: isBust})
	}
	return turns
}

type tally struct{ Games, Wins, Turns, Busts, BestTurn, Score int }

// recount adds up the finished games for each person. A seat whose person is "" is left out.
func (w *world) recount(personIn func(*game, api.Seat) string) map[string]tally {
	tallies := map[string]tally{}
	for _, g := range w.allGames() {
		for _, seat := range g.Seats {
			person := personIn(g, seat)
			if person == "" || g.Status != "finished" {
				continue
			}
			t := tallies[person]
			t.Games++
			t.Score += seat.Score
			if slices.Contains(g.Winners, seat.Index) {
				t.Wins++
			}
			for _, turn := range filter(turnsOf(g), func(turn turn) bool { return turn.seat == seat.Index }) {
				t.Turns++
				t.BestTurn = max(t.BestTurn, turn.points)
				if turn.isBust {
					t.Busts++
				}
			}
			tallies[person] = t
		}
	}
	return tallies
}

func (w *world) checkStatistics(p *player) error {
	want := w.recount(func(_ *game, seat api.Seat) string { return value(seat.PlayerID) })[p.id]
	s := read[api.PlayerStats](w, w.nobody, "/v1/players/"+p.id+"/stats")
	return same("the statistics of "+p.name, tally{s.Games, s.Wins, s.Turns, s.Busts, s.BestTurn, want.Score}, want)
}

// checkStandings takes all who have no account as one person, since who is who among names is a rule of its own.
func (w *world) checkStandings(host *player) error {
	const others = "the others"
	personOf := func(account *string) string {
		if w.player(value(account)).deleted() {
			return others
		}
		return cmp.Or(value(account), others)
	}
	want := w.recount(func(g *game, seat api.Seat) string {
		if g.HostID != host.id || value(g.Matched) {
			return ""
		}
		return personOf(seat.PlayerID)
	})
	got := map[string]tally{}
	for _, s := range read[api.Standings](w, host, "/v1/players/me/standings").Items {
		t := got[personOf(s.PlayerID)]
		got[personOf(s.PlayerID)] = tally{
			t.Games + s.Games, t.Wins + s.Wins, t.Turns + s.Turns, t.Busts + s.Busts,
			max(t.BestTurn, s.BestTurn), t.Score + s.TotalScore,
		}
	}
	return same("the standings of "+host.name, got, want)
}

func (w *world) checkLeague(l *league) error {
	want := w.recount(func(g *game, seat api.Seat) string {
		if value(g.LeagueID) != l.id {
			return ""
		}
		return value(seat.MemberID)
	})
	for id, t := range want {
		want[id] = tally{Games: t.Games, Wins: t.Wins, Score: t.Score}
	}
	got := map[string]tally{}
	for _, s := range read[api.LeagueStandings](w, w.nobody, l.path()+"/standings").Items {
		if s.Games > 0 {
			got[s.MemberID] = tally{Games: s.Games, Wins: s.Wins, Score: s.Points}
		}
	}
	return same("the standings of league "+l.id, got, want)
}

func (w *world) checkSummary() error {
	count := map[string]int{}
	for _, g := range w.games {
		count[g.Status]++
	}
	want := api.StatusCounts{
		Waiting: count["waiting"], Playing: count["playing"],
		Finished: count["finished"], Abandoned: count["abandoned"],
	}
	return same("the summary", read[api.Summary](w, w.operator, "/v1/operator/summary").Games, want)
}
