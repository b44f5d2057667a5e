package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"example.com/pig/api"
)

// metricsEqualARecount: the counters of games have grown by what the logs have gained. What a correction, or the
// undoing of one, enters is not counted, but for an end that the game did not have before.
func metricsEqualARecount(w *world) invariant {
	var (
		// Each counter must be at want, or up to slack above it.
		want, slack map[string]int
		// counted has the version up to which each game is in want.
		counted = map[string]int{}
		// rewinds has the events of undos and corrections, each with the version before its move.
		rewinds = map[place]int{}
		// isLost is set when a game may have gained events that no look saw. Counting then begins afresh.
		isLost bool
		start  int
	)
	return invariant{
		onReply: func(r reply) error {
			isLost = isLost || r.crowded && (r.method == http.MethodDelete || r.method == http.MethodPut)
			if r.ok() && (strings.HasSuffix(r.path, "/undo") || strings.HasSuffix(r.path, "/corrections")) {
				events := decode[api.MoveResult](r.data).Events
				for _, e := range events {
					put(w, rewinds, place{e.GameID, e.Version}, events[0].Version-1)
				}
			}
			return nil
		},
		afterStep: func() error {
			counts := want
			if isLost || start != w.starts {
				// A counter moves just after its event can be read, so the newest events may be in it or not.
				want, slack, isLost, start = w.readMetrics(), map[string]int{}, false, w.starts
				counts = slack
			}
			for _, g := range w.games {
				countEvents(counts, g.log, counted[g.ID], rewinds)
				put(w, counted, g.ID, g.Version)
			}
			return nil
		},
		inTheEnd: func() error {
			for name, got := range w.readMetrics() {
				if got < want[name] || got > want[name]+slack[name] {
					return fmt.Errorf("%s is %d, and a recount gives %d", name, got, want[name])
				}
			}
			return nil
		},
	}
}

func countEvents(counts map[string]int, log []api.Event, after int, rewinds map[place]int) {
	for _, e := range log[after:] {
		before, isRewind := rewinds[place{e.GameID, e.Version}]
		isEnd := e.Type == "game_finished" || e.Type == "game_abandoned"
		switch {
		case isRewind && (!isEnd || endOf(log[:before]) == e.Type):
		case e.Type == "game_started":
			counts["pig_games_started_total"]++
		case e.Type == "turn_ended":
			counts["pig_turns_total"]++
		case e.Type == "game_finished":
			counts["pig_games_finished_total"]++
			counts["pig_game_length_turns_count"]++
			counts["pig_game_duration_seconds_count"]++
		case e.Type == "game_abandoned":
			counts["pig_games_abandoned_total"]++
		}
	}
}

// endOf gives the type of the event that has ended a game, or nothing if it is not over.
func endOf(log []api.Event) string {
	for _, e := range slices.Backward(log) {
		switch e.Type {
		case "game_finished", "game_abandoned":
			return e.Type
		case "undone":
			return ""
		default:
		}
	}
	return ""
}

// readMetrics gives the sum of each recounted metric's series.
func (w *world) readMetrics() map[string]int {
	sums := map[string]int{
		"pig_games_started_total": 0, "pig_games_finished_total": 0, "pig_games_abandoned_total": 0,
		"pig_turns_total": 0, "pig_game_length_turns_count": 0, "pig_game_duration_seconds_count": 0,
	}
	for line := range strings.Lines(string(w.get(w.operator, "/metrics").data)) {
		name, rest, _ := strings.Cut(line, "{")
		if _, isRecounted := sums[name]; isRecounted {
			n, err := strconv.Atoi(strings.Fields(rest)[1])
			w.must(err)
			sums[name] += n
		}
	}
	return sums
}
