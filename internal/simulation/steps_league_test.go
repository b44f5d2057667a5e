package simulation

import (
	"fmt"
	"net/http"

	"example.com/pig/api"
)

// rosterNames are on every league's roster, so that one league's sheet fits another.
var rosterNames = []string{"Ann", "Bob", "Cy", "Di"}

// foundLeague gives the first active player up to two leagues, so that a keeper of one may pry into the other.
func foundLeague(w *world) *call {
	owner := w.activePlayers()[0]
	if len(filter(w.allLeagues(), func(l *league) bool { return l.owner == owner })) >= 2 {
		return nil
	}
	var members []object
	for _, name := range rosterNames {
		members = append(members, object{"name": name})
	}
	c := w.post(owner, "/v1/leagues", object{
		"name": w.unique("League"), "rules": object{"dice": "table", "target": 20}, "members": members,
	})
	c.then = func(r reply) {
		change(w, &w.leagues, append(w.leagues, &league{id: idIn(r), founder: owner, owner: owner}))
	}
	return c
}

// inLeague makes a plan that gets a league, as it is now, and its owner, a keeper or a stranger.
func inLeague(choose func(w *world, l api.League, who *player) *call) plan {
	return func(w *world) *call {
		l := pick(w, w.allLeagues()...)
		if l == nil {
			return nil
		}
		who := pick(w, append(w.keepersOf(l.path()), l.owner)...)
		if w.oneIn(10) {
			who = pick(w, w.players...)
		}
		c := choose(w, read[api.League](w, w.nobody, l.path()), who)
		c.league = l
		return c
	}
}

func deleteLeague(w *world) *call {
	l := pick(w, w.allLeagues()...)
	if l == nil || w.oneIn(2) {
		return nil
	}
	c := request(pick(w, append(w.keepersOf(l.path()), l.owner)...), http.MethodDelete, l.path(), nil)
	c.league = l
	c.then = func(reply) {
		change(w, &l.deleted, true)
		for _, keeper := range w.keepersOf(l.path()) {
			put(w, keeper.keeps, l.path(), false)
		}
	}
	return c
}

var addMember = inLeague(func(w *world, l api.League, who *player) *call {
	return w.post(who, "/v1/leagues/"+l.ID+"/members", object{"name": w.unique("Member")})
})

var launchInLeague = inLeague(func(w *world, l api.League, who *player) *call {
	return w.launchBetween(who, l.ID, pick(w, l.Members...).ID, pick(w, l.Members...).ID)
})

var mergeMembers = inLeague(func(w *world, l api.League, who *player) *call {
	return merge(who, l.ID, l.Members[len(l.Members)-1].ID, pick(w, l.Members...).ID)
})

// playRound starts a round, or rings the bell for the last one.
var playRound = inLeague(func(w *world, l api.League, who *player) *call {
	path := "/v1/leagues/" + l.ID + "/rounds"
	if l.Rounds > 0 && w.oneIn(2) {
		return w.post(who, fmt.Sprintf("%s/%d/finish", path, l.Rounds), nil)
	}
	return w.post(who, path, object{"table_size": pick(w, 2, 3), "pairing": pick(w, "mix", "swiss")})
})

// importSeason sends one of very few sheets, so that most have been sent before, to this league or to another.
var importSeason = inLeague(func(w *world, l api.League, who *player) *call {
	return w.sendSheet(who, l.ID, pick(w, "final", "friendly"), w.oneIn(3))
})

// pryIntoOtherLeague has a keeper of one league send the sheet of a game that its owner has in another.
func pryIntoOtherLeague(w *world) {
	leagues := shuffled(w, w.allLeagues())
	if len(leagues) < 2 {
		return
	}
	kept, other, name := leagues[0], leagues[1], w.unique("sheet")
	w.shareKeeping(kept.owner, kept.path())
	if keeper := pick(w, w.keepersOf(kept.path())...); keeper != nil {
		own, prying := w.sendSheet(other.owner, other.id, name, false), w.sendSheet(keeper, kept.id, name, true)
		own.league, prying.league = other, kept
		w.do(own)
		w.do(prying)
	}
}

func (w *world) sendSheet(who *player, leagueID, name string, isDryRun bool) *call {
	c := w.post(who, fmt.Sprintf("/v1/imports/batch?league_id=%s&dry_run=%t", leagueID, isDryRun), nil)
	c.body = fmt.Sprintf("game,external_id,date,player,points\n"+
		"%[1]s,%[1]s,2026-03-14,Ann,8\n"+
		"%[1]s,%[1]s,2026-03-14,Bob,20\n", name)
	return c
}

func (w *world) launchBetween(who *player, leagueID, one, other string) *call {
	seats := []object{{"member_id": one}, {"member_id": other}}
	return w.post(who, "/v1/games", object{"league_id": leagueID, "seats": seats})
}

func merge(who *player, leagueID, member, into string) *call {
	return request(who, http.MethodPatch, "/v1/leagues/"+leagueID+"/members/"+member, object{"merge_into": into})
}

// mergeOpponents merges a new member into another at the moment that a game between the two is launched.
func mergeOpponents(w *world) {
	add := addMember(w)
	if add == nil {
		return
	}
	var newcomer string
	add.then = func(r reply) { newcomer = idIn(r) }
	w.do(add)
	if newcomer != "" {
		l := add.league
		other := read[api.League](w, w.nobody, l.path()).Members[0].ID
		w.do(w.launchBetween(add.who, l.id, newcomer, other), merge(l.owner, l.id, newcomer, other))
	}
}

// passLeaguesOf follows a deleted account's leagues to their new owners, who must be their keepers.
func (w *world) passLeaguesOf(gone *player) {
	for _, l := range filter(w.leagues, func(l *league) bool { return l.owner == gone && !l.deleted }) {
		r := w.get(w.nobody, l.path())
		if !r.ok() {
			// One whose own deletion is under way has a token that no longer works.
			for _, keeper := range filter(w.activePlayers(), func(p *player) bool { return p.keeps[l.path()] }) {
				if w.get(keeper, "/v1/players/me").ok() {
					w.t.Fatalf("league %s went with its owner, although %s keeps it", l.id, keeper.name)
				}
			}
			continue
		}
		heir := w.player(decode[api.League](r.data).OwnerID)
		if !heir.keeps[l.path()] {
			w.t.Fatalf("league %s has passed to %s, who did not keep it", l.id, heir.name)
		}
		change(w, &l.owner, heir)
	}
}

// tamperWithTable has a table's phone enter turns while the round's bell rings, and try to change them afterwards.
func tamperWithTable(w *world) {
	l := pick(w, w.allLeagues()...)
	if l == nil {
		return
	}
	w.do(w.post(l.owner, l.path()+"/rounds", object{"pairing": "round_robin"}))
	g := pick(w, filter(w.allGames(), func(g *game) bool { return value(g.LeagueID) == l.id && g.LeagueRound != nil && !g.over() })...)
	if g == nil {
		return
	}
	w.shareKeeping(l.owner, g.path())
	phone := pick(w, w.keepersOf(g.path())...)
	if phone == nil {
		return
	}
	enter := func(action string, body object) *call {
		c := w.post(phone, g.path()+"/"+action, body)
		c.game = g
		return c
	}
	w.do(enter("turns", object{"points": 5}))
	w.do(enter("turns", object{"points": 20}), w.post(l.owner, fmt.Sprintf("%s/rounds/%d/finish", l.path(), *g.LeagueRound), nil))
	w.do(pick(w, enter("undo", nil), enter("corrections", object{"round": 1, "seat": 0, "points": 2})))
}
