package simulation

import (
	"net/http"

	"example.com/pig/api"
)

// A keeperCode makes its bearer a keeper of the game or the league at a path.
type keeperCode struct {
	code, path string
	owner      *player
}

func nameKeeper(w *world) {
	if l := pick(w, w.allLeagues()...); l != nil && w.oneIn(2) {
		w.shareKeeping(l.owner, l.path())
	} else if g := w.someGame(); g != nil {
		w.shareKeeping(w.player(g.HostID), g.path())
	}
}

// shareKeeping has an owner make a code, and another player use it.
func (w *world) shareKeeping(owner *player, path string) {
	made := keeperCode{path: path, owner: owner}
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
	keeper := pick(w, filter(w.players, func(p *player) bool { return p.keeps[code.path] })...)
	if keeper == nil {
		return nil
	}
	c := request(code.owner, http.MethodDelete, code.path+"/keepers/"+keeper.id, nil)
	c.then = func(reply) { put(w, keeper.keeps, code.path, false) }
	return c
}
