package simulation

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"example.com/pig/api"
)

// copiesEqualTheGames: whoever follows a feed, a stream or a webhook as the manual says ends with the games as they
// are. A restore takes back no copy: the service must tell each what it needs.
func copiesEqualTheGames(w *world) invariant {
	type feedKey struct {
		who      *player
		byStream bool
	}
	feeds, watchers, archives := map[feedKey]*feed{}, map[string]*watcher{}, map[*receiver]*archive{}
	return invariant{inTheEnd: func() error {
		var faults []error
		for _, r := range w.receivers {
			faults = append(faults, entry(archives, r).check(w, r))
		}
		for _, g := range w.allGames() {
			faults = append(faults, entry(watchers, g.ID).check(w, g))
		}
		for _, who := range w.activePlayers() {
			games := filter(w.allGames(), func(g *game) bool { return w.hasPartIn(who, g) || who.keepsGame(g) })
			for _, byStream := range []bool{false, true} {
				f := entry(feeds, feedKey{who, byStream})
				if byStream {
					f.readStream(w, who)
				} else {
					f.readPages(w, who)
				}
				faults = append(faults, f.compare(w, who, games))
			}
		}
		return cmp.Or(faults...)
	}}
}

// entry gives a map's entry, and makes it if need be.
func entry[K comparable, V any](m map[K]*V, key K) *V {
	if m[key] == nil {
		m[key] = new(V)
	}
	return m[key]
}

// hasPartIn reports whether an account hosts a game, sits in it or is invited to it.
func (w *world) hasPartIn(who *player, g *game) bool {
	isSeated := slices.ContainsFunc(g.Seats, func(seat api.Seat) bool {
		return value(seat.PlayerID) == who.id || value(seat.ReservedFor) == who.id && g.Status == "waiting"
	})
	if g.HostID == who.id || isSeated {
		return true
	}
	// A guest can bring local seats to a rematch, and only its own view says so.
	wasJoined := slices.ContainsFunc(g.log, func(e api.Event) bool { return e.Type == "player_joined" })
	return wasJoined && hasLocalSeat(g) && !who.keepsGame(g) && len(w.viewOf(g, who).You.Seats) > 0
}

func hasLocalSeat(g *game) bool {
	return slices.ContainsFunc(g.Seats, func(seat api.Seat) bool { return seat.Kind == "local" })
}

// A feed is an app's copy of its account's games.
type feed struct {
	cursor string
	games  map[string]api.Game
	stream *stream
	// moves are those that the present stream has brought of each game, since it was last out of play.
	moves map[string][]api.Event
}

func (f *feed) apply(c api.Change) {
	if f.games == nil {
		f.games = map[string]api.Game{}
	}
	if value(c.Removed) {
		delete(f.games, c.GameID)
	} else if c.Game.Version >= f.games[c.GameID].Version {
		f.games[c.GameID] = *c.Game
	}
}

func (f *feed) readPages(w *world, who *player) {
	for {
		path := "/v1/players/me/changes?limit=10"
		if f.cursor != "" {
			path += "&cursor=" + url.QueryEscape(f.cursor)
		}
		r := w.get(who, path)
		if r.status == http.StatusGone {
			*f = feed{}
			continue
		}
		page := decode[api.ChangePage](r.data)
		for _, c := range page.Items {
			f.apply(c)
		}
		f.cursor = page.Cursor
		if len(page.Items) == 0 {
			return
		}
	}
}

func (f *feed) readStream(w *world, who *player) {
	if f.stream != nil {
		hasEnded := f.stream.ended.Load()
		for _, m := range f.stream.take() {
			if m.name == "move" {
				event := *decode[moveEvent](m.data).Event
				f.moves[event.GameID] = append(f.moves[event.GameID], event)
				continue
			}
			change := decode[api.Change](m.data)
			if change.Game == nil || change.Game.Status != "playing" {
				delete(f.moves, change.GameID)
			}
			f.apply(change)
			f.cursor = m.id
		}
		if !hasEnded {
			return
		}
	}
	f.stream, f.moves = w.openStream(who, "/v1/players/me/stream?events=true", f.cursor), map[string][]api.Event{}
	if f.stream.status == http.StatusGone {
		*f = feed{}
		f.readStream(w, who)
	}
}

func (f *feed) compare(w *world, who *player, games []*game) error {
	got, want := map[string]string{}, map[string]string{}
	for id, g := range f.games {
		got[id] = outline(g)
		if name := w.deletedNameIn([]byte(asJSON(g.Seats)), w.now()); name != "" {
			return fmt.Errorf("the feed of %s leaves the deleted name %s in game %s", who.name, name, id)
		}
	}
	for _, g := range games {
		// Once a stream has begun on a game's moves, it has them all.
		if moves := f.moves[g.ID]; len(moves) > 0 && moves[0].Version <= len(g.log) {
			if err := same("the moves that "+who.name+" heard of game "+g.ID, essences(moves), essences(g.log[moves[0].Version-1:])); err != nil {
				return err
			}
		}
		// A new keeper is sent only the games that are in play, and those that change later.
		if _, has := got[g.ID]; has || !g.over() || w.hasPartIn(who, g) {
			want[g.ID] = outline(g.Game)
		}
	}
	return same("the feed of "+who.name, got, want)
}

// outline is what a feed promises to keep up to date.
func outline(g api.Game) string {
	g.Seats = slices.Clone(g.Seats)
	for i := range g.Seats {
		// A new name does not bring a game again, nor does a merge.
		g.Seats[i].Name, g.Seats[i].ReservedName, g.Seats[i].MemberID = "", nil, nil
	}
	return asJSON([]any{g.Status, g.Rules, g.Seats, g.Winners, value(g.Turn).Seat, g.Voided})
}

// A watcher has the events that a game's stream brought.
type watcher struct {
	history string
	events  []string
	stream  *stream
}

func (a *watcher) check(w *world, g *game) error {
	hasEnded := true
	if a.stream != nil {
		hasEnded = a.stream.ended.Load()
		for _, m := range a.stream.take() {
			a.events = append(a.events, essence(decode[api.Event](m.data)))
		}
	}
	if hasEnded {
		if len(a.events) == 0 {
			a.history = value(g.History)
		}
		path := fmt.Sprintf("%s/stream?history=%s", g.path(), url.QueryEscape(a.history))
		a.stream = w.openStream(w.nobody, path, fmt.Sprint(len(a.events)))
		if a.stream.status == http.StatusGone {
			*a = watcher{}
		}
	}
	return same("the stream of game "+g.ID, a.events, essences(g.log))
}

func essences(events []api.Event) (all []string) {
	for _, e := range events {
		all = append(all, essence(e))
	}
	return all
}

// An archive has what a webhook brought, less the deliveries whose ids it had seen.
type archive struct {
	seen    map[string]bool
	events  map[place]string
	deleted map[string]bool
}

func (a *archive) check(w *world, r *receiver) error {
	if a.seen == nil {
		*a = archive{seen: map[string]bool{}, events: map[place]string{}, deleted: map[string]bool{}}
	}
	for _, m := range r.take() {
		if e := decode[api.Event](m.data); !a.seen[m.id] {
			a.seen[m.id] = true
			a.events[place{e.GameID, e.Version}] = essence(e)
			a.deleted[e.GameID] = a.deleted[e.GameID] || e.Type == "game_deleted"
		}
	}
	if !r.owner.active() {
		return nil
	}
	for _, id := range w.gameIDs {
		g := w.games[id]
		if g == nil && r.owner == w.operator && !a.deleted[id] {
			return fmt.Errorf("the operator's webhook was not told that game %s is deleted", id)
		}
		if g == nil || r.owner != w.operator && r.owner.id != *g.log[0].HostID {
			continue
		}
		for _, e := range g.log {
			if got := a.events[place{id, e.Version}]; got != essence(e) {
				return fmt.Errorf("the webhook of %s has\n%s\nin place of\n%s", r.owner.name, got, essence(e))
			}
		}
	}
	return nil
}
