package simulation

import (
	"fmt"
	"net/http"
	"slices"

	"example.com/pig/api"
)

// rosterNames are on every league's roster, so that one league's sheet fits another.
var rosterNames = []string{"Ann", "Bob", "Cy", "Di"}

// foundLeague gives the first active player up to two leagues, so that a keeper of one may pry into the other.
func foundLeague(w *world) *call {
	owner := w.activePlayers()[0]
	if len(filter(w.leagues, func(l *league) bool { return l.owner == owner })) >= 2 {
		return nil
	}
	var members []object
	for _, name := range rosterNames {
		members = append(members, object{"name": name})
	}
	c := w.post(owner, "/v1/leagues", object{
		"name": w.unique("League"), "rules": object{"dice": "table", "target": 20}, "members": members,
	})
	c.then = func(r reply) { change(w, &w.leagues, append(w.leagues, &league{id: idIn(r), owner: owner})) }
	return c
}

// inLeague makes a plan that gets one of the latest leagues, as it is now, and its owner, a keeper or a stranger.
func inLeague(choose func(w *world, l api.League, who *player) *call) plan {
	return func(w *world) *call {
		l := pick(w, w.leagues[max(0, len(w.leagues)-2):]...)
		if l == nil || l.owner.deleted() {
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
	c := w.post(who, fmt.Sprintf("/v1/imports/batch?league_id=%s&dry_run=%t", l.ID, w.oneIn(3)), nil)
	c.body = fmt.Sprintf("game,external_id,date,player,points\n"+
		"%[1]s,%[1]s,2026-03-14,Ann,8\n"+
		"%[1]s,%[1]s,2026-03-14,Bob,20\n", pick(w, "final", "friendly"))
	return c
})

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

// A keeperCode makes its bearer a keeper of the game or the league at a path.
type keeperCode struct {
	code, path string
	owner      *player
}

// nameKeeper has an owner make a code, and another player use it.
func nameKeeper(w *world) {
	var made keeperCode
	if l := pick(w, w.leagues...); l != nil && !w.oneIn(3) {
		made = keeperCode{path: l.path(), owner: l.owner}
	} else if g := w.someGame(); g != nil {
		made = keeperCode{path: g.path(), owner: w.player(g.HostID)}
	} else {
		return
	}
	c := request(made.owner, http.MethodPost, made.path+"/keeper-code", nil)
	c.then = func(r reply) {
		made.code = decode[api.KeeperCode](r.data).Code
		change(w, &w.codes, append(w.codes, made))
	}
	w.do(c)
	w.do(w.redeem(made))
}

func useOldKeeperCode(w *world) *call { return w.redeem(pick(w, w.codes...)) }

func (w *world) redeem(code keeperCode) *call {
	if code.code == "" {
		return nil
	}
	who := pick(w, filter(w.players, func(p *player) bool { return p != code.owner })...)
	c := request(who, http.MethodPost, "/v1/keepers", object{"code": code.code})
	c.then = func(reply) { put(w, who.keeps, code.path, true) }
	return c
}

func removeKeeper(w *world) *call {
	code := pick(w, w.codes...)
	keepers := slices.DeleteFunc(w.keepersOf(code.path), func(p *player) bool { return !p.keeps[code.path] })
	keeper := pick(w, keepers...)
	if keeper == nil {
		return nil
	}
	c := request(code.owner, http.MethodDelete, code.path+"/keepers/"+keeper.id, nil)
	c.then = func(reply) { put(w, keeper.keeps, code.path, false) }
	return c
}
