package simulation

import (
	"net/http"
	"slices"

	"example.com/pig/api"
)

var allActions = []string{
	"commit", "roll", "hold", "turns", "resign", "start", "leave", "undo", "abandon", "rematch", "accept", "decline",
	"corrections", "finish",
}

// someGame prefers one of the latest games that are not over, so that games get somewhere.
func (w *world) someGame() *game {
	if w.focus != nil {
		return w.focus
	}
	games := w.allGames()
	open := filter(games, func(g *game) bool { return !g.over() })
	if len(open) == 0 || w.oneIn(4) {
		return pick(w, games...)
	}
	return pick(w, open[max(0, len(open)-6):]...)
}

// someoneAt gives a player who has, or once had, something to do with a game, and now and then a stranger.
func (w *world) someoneAt(g *game) *player {
	if w.oneIn(10) {
		return pick(w, w.players...)
	}
	if g.Turn != nil && g.Turn.PlayerID != nil && !w.oneIn(3) {
		return w.player(*g.Turn.PlayerID)
	}
	people := append(w.keepersOf(g.path(), "/v1/leagues/"+value(g.LeagueID)), w.player(g.HostID))
	for _, seat := range g.Seats {
		if id := value(seat.PlayerID) + value(seat.ReservedFor); id != "" {
			people = append(people, w.player(id))
		}
	}
	return pick(w, people...)
}

func launch(w *world) *call {
	players := shuffled(w, w.activePlayers())
	rules := object{
		"variant": pick(w, "pig", "pig", "two_dice", "big_pig", "hog"), "target": pick(w, 10, 20, 40),
		"ending": pick(w, "first_to_target", "last_turn_for_everyone", "finish_round"),
		"dice":   pick(w, "server", "table"), "announce_rolls": w.oneIn(5),
	}
	if w.oneIn(5) {
		rules["move_seconds"] = moveSeconds
	}
	seats := []object{pick(w, object{"kind": "me"}, object{"kind": "me"}, object{"name": "Ann"})}
	for i := range 1 + w.random.IntN(2) {
		choices := []object{
			{"name": []string{"Bob", "Cy"}[i]}, {"kind": "open"}, {"kind": "open", "reserved_for": players[i+1].id},
		}
		if rules["dice"] == "server" {
			choices = append(choices, object{"kind": "bot", "strategy": "hold_at_20"})
		}
		seats = append(seats, pick(w, choices...))
	}
	return w.post(players[0], "/v1/games", object{"rules": rules, "seats": seats})
}

// join tries a waiting game's code, also for those who have a seat already.
func join(w *world) *call {
	g := w.focus
	if g == nil {
		g = pick(w, filter(w.allGames(), func(g *game) bool { return g.Status == "waiting" })...)
	}
	if g == nil {
		return nil
	}
	code := w.viewOf(g, w.player(g.HostID)).JoinCode
	if code == nil {
		return nil
	}
	return w.post(pick(w, w.players...), "/v1/join", object{"code": *code})
}

// viewOf gives a game as a player sees it. It is empty for one who is refused.
func (w *world) viewOf(g *game, who *player) api.Game {
	r := w.get(who, g.path())
	if !r.ok() {
		return api.Game{}
	}
	return decode[api.Game](r.data)
}

// move is an honest player's: one of the actions that the game offers, and seldom one that ends it.
func move(w *world) *call {
	g := w.someGame()
	if g == nil {
		return nil
	}
	who := w.someoneAt(g)
	offered := value(w.viewOf(g, who).You).Actions
	if len(offered) == 0 {
		return nil
	}
	playsOn := filter(offered, func(action string) bool {
		return slices.Contains([]string{"commit", "roll", "hold", "turns", "accept"}, action)
	})
	if len(playsOn) > 0 && !w.oneIn(5) {
		offered = playsOn
	}
	return w.act(who, g, pick(w, offered...))
}

// anyMove is a selfish player's: any action at all.
func anyMove(w *world) *call {
	g := w.someGame()
	if g == nil {
		return nil
	}
	return w.act(w.someoneAt(g), g, pick(w, allActions...))
}

// act gives an action with a body that is right, so that only the caller and the state of play can refuse it.
func (w *world) act(who *player, g *game, action string) *call {
	you := value(w.viewOf(g, who).You)
	body := object{}
	dice := max(1, value(g.Turn).Dice.Min)
	switch action {
	case "commit":
		body["dice_count"] = dice
	case "roll":
		body["dice_count"] = dice
		if g.Rules.Dice == "table" {
			body["faces"] = []int{1 + w.random.IntN(6), 1 + w.random.IntN(6)}[:dice]
		}
	case "turns":
		body["points"] = pick(w, 0, 8, 12, 20)
	case "corrections":
		turn := pick(w, turnsOf(g)...)
		body = object{"round": max(1, turn.round), "seat": turn.seat, "drop_later": true}
		body["points"] = pick(w, 0, 8, 12, 20)
	case "resign", "leave":
		stillIn := filter(you.Seats, func(seat int) bool { return !g.Seats[seat].Resigned })
		if len(you.Seats) > 1 && len(stillIn) > 0 {
			body["seat"] = pick(w, stillIn...)
		}
	}
	if w.oneIn(3) {
		body["expected_version"] = g.Version
	}
	c := w.post(who, g.path()+"/"+action, body)
	c.game, c.you = g, &you
	return c
}

// correctAResult changes a game that is over, which all totals have counted.
func correctAResult(w *world) {
	games := filter(w.allGames(), func(g *game) bool { return g.over() && g.Rules.Dice == "table" })
	if g := pick(w, games...); g != nil {
		w.do(w.act(w.someoneAt(g), g, pick(w, "corrections", "corrections", "undo")))
	}
}

func amend(w *world) *call {
	g := w.someGame()
	if g == nil {
		return nil
	}
	c := request(w.someoneAt(g), http.MethodPatch, g.path(), pick(w,
		object{"rules": object{"target": 30}},
		object{"external_id": w.unique("game")},
		object{"seats": []object{{"index": w.random.IntN(len(g.Seats)), "name": pick(w, rosterNames...)}}},
	))
	c.game = g
	return c
}

func deleteGame(w *world) *call {
	g := w.someGame()
	if g == nil {
		return nil
	}
	return request(w.someoneAt(g), http.MethodDelete, g.path(), nil)
}

// playRatedGame plays the first round, after which either may dodge by resigning.
func playRatedGame(w *world) {
	players := shuffled(w, w.activePlayers())
	var id string
	invite := w.post(players[0], "/v1/games", object{
		"rules": object{"rated": true, "move_seconds": moveSeconds},
		"seats": []object{{"kind": "me"}, {"kind": "open", "reserved_for": players[1].id}},
	})
	invite.then = func(r reply) { id = decode[api.Game](r.data).ID }
	w.do(invite)
	if id == "" {
		return
	}
	w.do(w.act(players[1], w.games[id], "accept"))
	for g := w.games[id]; g.Turn != nil && g.Turn.Round == 1; g = w.games[id] {
		action := "roll"
		if g.Turn.RollCount > 0 {
			action = "hold"
		}
		w.do(w.act(w.player(*g.Turn.PlayerID), g, action))
	}
	if w.oneIn(2) {
		w.do(w.act(pick(w, players[:2]...), w.games[id], "resign"))
	}
}

// seekEachOther has two players seek at once and give up at once, so that the match races their cancellations.
func seekEachOther(w *world) {
	var seeks []*call
	for _, who := range shuffled(w, w.activePlayers())[:2] {
		seek := w.post(who, "/v1/seeks", object{"rules": object{"target": 20, "move_seconds": moveSeconds}})
		seek.then = func(r reply) {
			cancelled, err := w.send(request(who, http.MethodDelete, "/v1/seeks/"+idIn(r), nil))
			w.must(err)
			w.note("%s", cancelled)
		}
		seeks = append(seeks, seek)
	}
	w.do(seeks...)
}

// idIn gives the id of what a reply is about, if it has one.
func idIn(r reply) string { return decode[struct{ ID string }](r.data).ID }
