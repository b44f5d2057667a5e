package simulation

import (
	"net/http"
	"path"
	"slices"
	"strings"
)

// meetsKnownFault keeps the simulation away from faults that are yet to be mended. Delete each case with its fault.
func (w *world) meetsKnownFault(c *call) bool {
	switch {
	case c.path == "/v1/leagues":
		// A repeat for a league that has been deleted gets a 404 that the contract does not list.
		return c.repeated
	case strings.HasSuffix(c.path, "/undo"), strings.HasSuffix(c.path, "/corrections"):
		// A keeper gets 503 for bringing the local seats of a banned host back into play.
		return c.who.id != c.game.HostID && hasLocalSeat(c.game) && (c.crowded || !w.player(c.game.HostID).active())
	case strings.HasPrefix(c.path, "/v1/operator/players/") && c.method == http.MethodPatch:
		// With real dice, an account that plays two seats against a third is not resigned when it is banned.
		who := w.player(path.Base(c.path))
		return who.active() && slices.ContainsFunc(w.allGames(), func(g *game) bool {
			isAtRisk := g.Rules.Dice == "table" && g.LeagueID == nil && len(g.Seats) > 2 && hasLocalSeat(g)
			return isAtRisk && (c.crowded || !g.over()) && w.hasPartIn(who, g)
		})
	default:
		return false
	}
}
