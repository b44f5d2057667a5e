package simulation

import (
	"net/http"

	"example.com/pig/api"
)

// cast is how many players a run begins with. So few meet often.
const cast = 5

func signUp(w *world) {
	if len(w.activePlayers()) >= cast {
		return
	}
	c := request(w.nobody, http.MethodPost, "/v1/players", object{"name": w.unique("Player")})
	c.then = func(r reply) {
		made := decode[api.PlayerWithToken](r.data)
		p := &player{id: made.ID, name: made.Name, token: made.Token, keeps: map[string]bool{}}
		change(w, &w.players, append(w.players, p))
	}
	w.do(c)
}

func rename(w *world) *call {
	who, name := pick(w, w.players...), w.unique("Player")
	c := request(who, http.MethodPatch, "/v1/players/me", object{"name": name})
	c.then = func(reply) { change(w, &who.name, name) }
	return c
}

// replaceToken also uses the new token, which ends the old one.
func replaceToken(w *world) {
	who := pick(w, w.players...)
	c := request(who, http.MethodPost, "/v1/players/me/token", nil)
	c.then = func(r reply) {
		change(w, &who.oldTokens, append(who.oldTokens, who.token))
		change(w, &who.token, decode[api.PlayerWithToken](r.data).Token)
		read[api.Player](w, who, "/v1/players/me")
	}
	w.do(c)
}

// changeDevice adds a device, and signs the old one out from it.
func changeDevice(w *world) {
	who := pick(w, w.activePlayers()...)
	devices := read[api.DeviceList](w, who, "/v1/players/me/tokens").Items
	old, oldToken := filter(devices, func(d api.Device) bool { return d.Current })[0], who.token
	add := request(who, http.MethodPost, "/v1/players/me/tokens", object{})
	add.then = func(r reply) { change(w, &who.token, decode[api.NewDevice](r.data).Token) }
	w.do(add)
	signOut := request(who, http.MethodDelete, "/v1/players/me/tokens/"+old.ID, nil)
	signOut.then = func(reply) { change(w, &who.oldTokens, append(who.oldTokens, oldToken)) }
	w.do(signOut)
}

func block(w *world) *call {
	who, other := pick(w, w.players...), pick(w, w.players...)
	c := request(who, pick(w, http.MethodPut, http.MethodDelete), "/v1/players/me/blocks/"+other.id, nil)
	c.then = func(reply) { who.metBlock, other.metBlock = true, true }
	return c
}

// victim gives an account to delete or to ban. It gives nil if that would leave too few to play.
func (w *world) victim() *player {
	if len(w.activePlayers()) < cast-1 {
		return nil
	}
	if w.focus != nil {
		return w.player(w.focus.HostID)
	}
	return pick(w, w.players...)
}

func deleteAccount(w *world) *call {
	who := w.victim()
	if who == nil {
		return nil
	}
	c := pick(w,
		request(who, http.MethodDelete, "/v1/players/me", nil),
		request(w.operator, http.MethodDelete, "/v1/operator/players/"+who.id, nil),
	)
	c.then = func(reply) {
		change(w, &who.deletedAt, w.now())
		w.passLeaguesOf(who)
	}
	return c
}

// moderate bans an account, or lifts a ban, and may give back the points that it won or lost.
func moderate(w *world) *call {
	who := pick(w, filter(w.players, func(p *player) bool { return p.banned && !p.deleted() })...)
	if who == nil {
		who = w.victim()
	}
	if who == nil {
		return nil
	}
	banned := !who.banned
	body := object{"banned": banned}
	if w.oneIn(2) {
		body[pick(w, "void_ratings", "take_back_gains")] = true
	}
	c := request(w.operator, http.MethodPatch, "/v1/operator/players/"+who.id, body)
	c.then = func(reply) { change(w, &who.banned, banned) }
	return c
}

// endGame is the operator's.
func endGame(w *world) *call {
	g := w.someGame()
	if g == nil {
		return nil
	}
	path := "/v1/operator/games/" + g.ID
	return pick(w, w.post(w.operator, path+"/abandon", nil), request(w.operator, http.MethodDelete, path, nil))
}

func voidGame(w *world) *call {
	g := pick(w, filter(w.allGames(), func(g *game) bool { return g.Rules.Rated })...)
	if g == nil {
		return nil
	}
	return w.post(w.operator, "/v1/operator/games/"+g.ID+"/void", nil)
}

// browse reads the pages that no invariant asks for, so that they too are searched for secrets.
func browse(w *world) {
	who, other := pick(w, w.players...), pick(w, w.players...)
	w.do(w.post(who, "/v1/reports", object{"player_id": other.id, "reason": "Rude."}))
	paths := []string{
		"/v1/players/me/export", "/v1/players/me/blocks", "/v1/players/me/standings?scope=all", "/v1/exports",
		"/v1/players/" + other.id, "/v1/leaderboard", "/v1/games", "/v1/leagues",
	}
	if g := w.someGame(); g != nil {
		paths = append(paths, g.path()+"/sheet?format=csv", g.path()+"/events", g.path()+"/keepers")
	}
	for _, path := range paths {
		w.get(who, path)
	}
	for _, page := range []string{"players", "reports", "audit"} {
		w.get(w.operator, "/v1/operator/"+page)
	}
}
