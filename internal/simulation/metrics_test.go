package simulation

import (
	"net/http"
	"strconv"
	"strings"

	"example.com/pig/api"
)

// metricsEqualARecount: the counters of games have grown by what the logs have gained. What a correction, or the
// undoing of one, enters is not counted.
func metricsEqualARecount(w *world) invariant {
	var (
		want    map[string]int
		counted = map[string]int{} // the version up to which each game is in want
		start   int
		// rewinds has the events of undos and corrections.
		rewinds = map[place]bool{}
		// isLost is set when a game may have gained events that no look saw.
		isLost bool
	)
	return invariant{
		onReply: func(r reply) error {
			isLost = isLost || r.crowded && r.method == http.MethodDelete
			if r.ok() && (strings.HasSuffix(r.path, "/undo") || strings.HasSuffix(r.path, "/corrections")) {
				for _, e := range decode[api.MoveResult](r.data).Events {
					put(w, rewinds, place{e.GameID, e.Version}, true)
				}
			}
			return nil
		},
		afterStep: func() error {
			isLost, start = isLost || start != w.starts, w.starts
			if isLost {
				want, isLost = w.readMetrics(), false
				w.eventually(func() error { // a counter moves just after its event can be read
					last := want
					want = w.readMetrics()
					return same("the metrics", want, last)
				})
				clear(counted)
				for _, g := range w.games {
					counted[g.ID] = g.Version
				}
			}
			for _, g := range w.games {
				countEvents(want, g.log, counted[g.ID], rewinds)
				counted[g.ID] = g.Version
			}
			return nil
		},
		inTheEnd: func() error { return same("the metrics", w.readMetrics(), want) },
	}
}

// countEvents adds what a log has after a version.
func countEvents(counts map[string]int, log []api.Event, after int, rewinds map[place]bool) {
	for _, e := range log[after:] {
		switch {
		case rewinds[place{e.GameID, e.Version}]:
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
