package simulation

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"

	"example.com/pig/api"
)

// A padGame is a game as a score pad has it, at one revision.
type padGame struct {
	revision, target int
	names            []string
	points           []int
}

// edited gives the next revision. Its turns never reach the target, so the bell may stop it anywhere.
func (g padGame) edited(w *world) padGame {
	g.revision++
	g.points = slices.Clone(g.points)
	switch choice := w.random.IntN(8); {
	case choice == 0 || g.names == nil:
		g.target, g.names = pick(w, 100, 150), shuffled(w, rosterNames)[:2+w.random.IntN(2)]
	case choice == 1:
		g.names = shuffled(w, g.names)
	case choice == 2 && len(g.points) > 0:
		g.points[w.random.IntN(len(g.points))] = pick(w, 0, 7)
	case choice == 3 || len(g.points) == 12:
		g.points = g.points[:len(g.points)/2]
	default:
		g.points = append(g.points, pick(w, 0, 5, 12))
	}
	return g
}

func (g padGame) scores() []int {
	scores := make([]int, len(g.names))
	for turn, points := range g.points {
		scores[turn%len(scores)] += points
	}
	return scores
}

func (g padGame) isStopped() bool { return len(g.points)%3 == 2 && slices.Max(g.scores()) > 0 }

func (g padGame) body() object {
	seats, turns := []object{}, []object{}
	for _, name := range g.names {
		seats = append(seats, object{"name": name})
	}
	for _, points := range g.points {
		turns = append(turns, object{"points": points})
	}
	body := object{"seats": seats, "turns": turns, "rules": object{"target": g.target}, "revision": g.revision}
	if g.isStopped() {
		body["stopped_by"] = "bell"
	}
	return body
}

// keepScoreOnAPad sends a game after each of a few edits, at once with repeats and with older revisions.
// Whatever others have done to it meanwhile, its id must then name one game, which is the highest revision.
func keepScoreOnAPad(w *world) {
	who := pick(w, w.activePlayers()...)
	if who == nil {
		return
	}
	id := pick(w, "pad-a", "pad-b")
	token := w.scopedToken(who, object{"scope": "keep"})
	revisions := []padGame{w.pads[who.id+id].edited(w)}
	for range 1 + w.random.IntN(3) {
		latest := revisions[len(revisions)-1].edited(w)
		revisions = append(revisions, latest)
		put(w, w.pads, who.id+id, latest)
		var calls []*call
		for _, sent := range shuffled(w, []padGame{latest, pick(w, revisions...), pick(w, revisions...)}) {
			c := request(who, http.MethodPut, "/v1/results/"+id, sent.body())
			c.token, c.scoped = token, token != ""
			calls = append(calls, c)
		}
		w.do(calls...)

		var got []string
		for _, g := range w.allGames() {
			if g.HostID == who.id && value(g.ExternalID) == id {
				var names []string
				var scores []int
				for _, seat := range g.Seats {
					names, scores = append(names, seat.Name), append(scores, seat.Score)
				}
				got = append(got, fmt.Sprint(g.Rules.Target, names, scores, g.over()))
			}
		}
		want := fmt.Sprint(latest.target, latest.names, latest.scores(), latest.isStopped())
		w.must(same("the games of "+id, got, []string{want}))
	}
}

// scopedToken gives a token of a player's, which is made at its first use. It is "" if it cannot be.
func (w *world) scopedToken(who *player, scope object) string {
	key := who.id + asJSON(scope)
	if w.scoped[key] == "" {
		c := w.post(who, "/v1/players/me/tokens", scope)
		c.then = func(r reply) { put(w, w.scoped, key, decode[api.NewDevice](r.data).Token) }
		w.do(c)
	}
	return w.scoped[key]
}

// keepsScore matches all the writes that the scope keep allows.
var keepsScore = regexp.MustCompile(`^(PATCH /v1/games/\w+|PATCH /v1/leagues/\w+/members/\w+|POST /v1/(games|imports.*|` +
	`games/\w+/(start|abandon|commit|roll|hold|turns|resign|undo|corrections|finish)|leagues/\w+/(members|rounds.*)))$`)

// useScopedToken sends what a player might with a scoped token, which must be refused all that is beyond it.
func useScopedToken(w *world) {
	c := pick(w, move, anyMove, launch, join, amend, deleteGame, rename, block, deleteAccount,
		foundLeague, deleteLeague, addMember, launchInLeague, playRound, importSeason, removeKeeper)(w)
	if c == nil || !slices.Contains(w.activePlayers(), c.who) {
		return
	}
	scope, heldTo := object{"scope": pick(w, "read", "keep", "keep")}, pick(w, append(w.allLeagues(), nil, nil)...)
	if heldTo != nil {
		scope["league_id"] = heldTo.id
	}
	c.token = w.scopedToken(c.who, scope)
	if c.token == "" {
		return
	}
	isInLeague := heldTo == nil || c.league == heldTo || c.game != nil && value(c.game.LeagueID) == heldTo.id
	sitsInIt := c.game != nil && slices.ContainsFunc(c.game.Seats, func(seat api.Seat) bool {
		return value(seat.PlayerID) == c.who.id
	})
	isAllowed := scope["scope"] == "keep" && keepsScore.MatchString(c.method+" "+c.path) && isInLeague && !sitsInIt
	c.you, c.scoped = nil, true
	then := c.then
	c.then = func(r reply) {
		if !isAllowed {
			w.must(fmt.Errorf("%s: accepted with the scope %s", r, asJSON(scope)))
		}
		if then != nil {
			then(r)
		}
	}
	w.do(c)
}

// resultsEqualTheGames: a receiver of result_changed that keeps the finished games ends with the results as they are.
// After a restore it starts afresh, as the manual says.
func resultsEqualTheGames(w *world) invariant {
	var messages inbox[[]byte]
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		if data, err := io.ReadAll(request.Body); err == nil {
			messages.add(data)
		}
	}))
	w.t.Cleanup(server.Close)
	subscribed, err := w.send(request(w.operator, http.MethodPost, "/v1/webhooks",
		object{"url": server.URL, "events": []string{"result_changed"}}))
	w.must(err)
	w.must(same("the subscription", subscribed.status, http.StatusCreated))

	note := func(results map[string]string, id string, g *api.Game) {
		delete(results, id)
		if g == nil || g.Status != "finished" {
			return
		}
		result := []any{g.Winners, g.PlayedAt, g.ExternalID}
		for _, seat := range g.Seats {
			if seat.PlayerID != nil || seat.MemberID != nil {
				seat.Name = "" // a rename changes no result
			}
			result = append(result, seat.Name, seat.Score)
		}
		results[id] = asJSON(result)
	}
	present := func() map[string]string {
		results := map[string]string{}
		for id, g := range w.games {
			note(results, id, &g.Game)
		}
		return results
	}
	kept, database := map[string]string{}, w.database
	return invariant{
		afterStep: func() error {
			if w.database != database {
				messages.take()
				kept, database = present(), w.database
			}
			return nil
		},
		inTheEnd: func() error {
			for _, data := range messages.take() {
				m := decode[api.ResultChange](data)
				note(kept, m.GameID, m.Game)
			}
			return same("the results that a webhook brought", kept, present())
		},
	}
}
