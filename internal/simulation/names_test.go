package simulation

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"example.com/pig/api"
)

// namesNameOneThing: an id or an ETag never names two things, not even after a restore,
// and nobody sits twice at a table.
func namesNameOneThing(w *world) invariant {
	meanings := map[string]string{}
	means := func(name, thing string) error {
		if before, known := meanings[name]; known && before != thing {
			return fmt.Errorf("%s named\n%s\nand now names\n%s", name, before, thing)
		}
		meanings[name] = thing
		return nil
	}
	return invariant{
		onReply: func(r reply) error {
			switch {
			case r.header.Get("Webhook-Id") != "":
				return means("the Webhook-Id "+r.header.Get("Webhook-Id"), essence(decode[api.Event](r.data)))
			case r.method == http.MethodGet && r.header.Get("ETag") != "":
				return means("the ETag "+r.header.Get("ETag"), string(r.data))
			case r.status == http.StatusCreated && makesSomethingNew(r.path) && idIn(r) != "":
				return means("the id "+idIn(r), r.path+r.body+r.key)
			}
			return nil
		},
		afterStep: func() error {
			for _, g := range w.games {
				if err := checkSeats(g); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// makesSomethingNew leaves out the routes that may give what another request has made.
func makesSomethingNew(path string) bool {
	return !strings.HasSuffix(path, "/rematch") && path != "/v1/reports"
}

func checkSeats(g *game) error {
	seated := map[string]bool{}
	for _, seat := range g.Seats {
		id := cmp.Or(value(seat.PlayerID), value(seat.MemberID))
		if seat.Name == "" { // one with a name is kept for a local player whom the account brings
			id = value(seat.ReservedFor)
		}
		if id != "" && seated[id] {
			return fmt.Errorf("%s sits twice in game %s: %s", id, g.ID, asJSON(g.Seats))
		}
		seated[id] = true
	}
	return nil
}
