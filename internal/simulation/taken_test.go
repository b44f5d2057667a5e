package simulation

import (
	"fmt"
	"net/http"
	"slices"

	"example.com/pig/api"
)

// whatWasTakenIsUseless: an old token, an old keeper's code, a ban, a deletion and a keeper's removal leave no way in.
func whatWasTakenIsUseless(w *world) invariant {
	return invariant{
		onReply: func(r reply) error {
			if !r.ok() {
				return nil
			}
			if why := w.whyRefused(r.call); why != "" {
				return fmt.Errorf("%s: accepted, although %s", r, why)
			}
			return nil
		},
		inTheEnd: func() error {
			for _, p := range w.players {
				for _, token := range append(slices.Clone(p.oldTokens), p.token) {
					c := request(p, http.MethodGet, "/v1/players/me", nil)
					c.token = token
					r, err := w.send(c)
					w.must(err)
					if works := token == p.token && p.active(); r.ok() != works {
						return fmt.Errorf("%s: should this token work? %t", r, works)
					}
				}
			}
			return nil
		},
	}
}

// whyRefused gives the reason for which a call must fail, if there is one.
func (w *world) whyRefused(c *call) string {
	who := c.who
	isOwnData := c.path == "/v1/players/me/export" || c.path == "/v1/players/me" && c.method == http.MethodDelete
	switch {
	case who.deleted():
		return "the account is deleted"
	case who.banned && !isOwnData && !c.crowded: // the crowd may have lifted the ban
		return "the account is banned"
	case c.league != nil && c.league.deleted && !c.repeated:
		return "the league is deleted"
	case c.league != nil && who != c.league.owner && !who.keeps[c.league.path()]:
		return "the caller does not keep the league"
	case c.game != nil && !c.repeated && actsAsKeeper(c) && !who.keepsGame(c.game):
		return "the caller does not keep the game"
	case c.path == "/v1/keepers" && w.isReplaced(decode[api.KeeperCode]([]byte(c.body)).Code):
		return "a newer code has been made"
	}
	return ""
}

func actsAsKeeper(c *call) bool {
	return value(value(c.you).Keeper) || c.method == http.MethodPatch && c.who.id != c.game.HostID
}

func (w *world) isReplaced(code string) bool {
	i := slices.IndexFunc(w.codes, func(c keeperCode) bool { return c.code == code })
	return slices.ContainsFunc(w.codes[i+1:], func(later keeperCode) bool { return later.path == w.codes[i].path })
}
