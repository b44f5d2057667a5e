package simulation

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"example.com/pig/api"
)

// leaguesStayPrivate: the id of a league, or of one of its games, reaches only those
// who have run or kept it, and those who show that they have it already.
func leaguesStayPrivate(w *world) invariant {
	// leagueOf remembers the games that have been deleted too.
	leagueOf := map[string]string{}
	return invariant{onReply: func(r reply) error {
		for id, g := range w.games {
			if g.LeagueID != nil {
				leagueOf[id] = *g.LeagueID
			}
		}
		if r.who == w.operator || r.path == "/v1/keepers" || r.path == "/v1/leagues" && r.method == http.MethodPost {
			return nil
		}
		isGivenAway := func(id string) bool {
			return bytes.Contains(r.data, []byte(id)) && !strings.Contains(r.path+r.body, id)
		}
		for _, l := range w.leagues {
			_, hasKept := r.who.keeps[l.path()]
			if hasKept || r.who == l.founder || strings.Contains(r.path+r.body, l.id) {
				continue
			}
			keepsATable := false
			for _, id := range filter(sortedKeys(leagueOf), func(id string) bool { return leagueOf[id] == l.id }) {
				_, hasKept := r.who.keeps["/v1/games/"+id]
				if !hasKept && isGivenAway(id) {
					return fmt.Errorf("%s: it names game %s of league %s", r, id, l.id)
				}
				keepsATable = keepsATable || hasKept
			}
			if !keepsATable && isGivenAway(l.id) {
				return fmt.Errorf("%s: it names league %s", r, l.id)
			}
		}
		return nil
	}}
}

// closedRoundsStay: after its bell, or the start of the next, a round's games are changed only by those who run the league.
func closedRoundsStay(w *world) invariant {
	closed := map[string]bool{}
	return invariant{onReply: func(r reply) error {
		if !r.ok() || r.method == http.MethodGet || r.repeated {
			return nil
		}
		if strings.HasPrefix(r.path, "/v1/leagues/") && strings.Contains(r.path, "/rounds") {
			lastClosed := decode[api.Round](r.data).Number
			if !strings.HasSuffix(r.path, "/finish") {
				lastClosed--
			}
			for _, g := range w.allGames() {
				if round := value(g.LeagueRound); round != 0 && round <= lastClosed && strings.Contains(r.path, *g.LeagueID) {
					put(w, closed, g.ID, true)
				}
			}
		}
		g := r.game
		// One that was sent along with the bell may have come first.
		if g != nil && closed[g.ID] && !r.crowded && r.who.id != g.HostID && !r.who.keeps["/v1/leagues/"+*g.LeagueID] {
			return fmt.Errorf("%s: it changed a game of a closed round", r)
		}
		return nil
	}}
}
