package handlers_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

func changeRules(who *pigtest.Client, id, rules string) pigtest.Reply {
	return who.Do("PATCH", "/v1/games/"+id, `{"rules": `+rules+`}`)
}

// verifySaved checks a game that is over as a player would, from its replies.
func verifySaved(t *testing.T, who *pigtest.Client, id string) {
	t.Helper()
	game := who.Game(id)
	_, err := wire.Verify(&game, who.Log(id), "")
	pigtest.Check(t, err)
}

// match has some players seek the same game, and gives it. They have its seats in order.
func match(rules string, players ...*pigtest.Client) api.Game {
	var last api.Seek
	for _, player := range players {
		last = pigtest.Read[api.Seek](player.Post("/v1/seeks", fmt.Sprintf(`{"rules": %s, "players": %d}`, rules, len(players))))
	}
	return players[0].Game(*pigtest.Read[api.Seek](players[len(players)-1].Get("/v1/seeks/" + last.ID + "?wait=30")).GameID)
}

func TestAnyChangeOfRulesAsksTheOthersAgain(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(`{"seats": [{"kind": "me"}, {"kind": "open", "external_id": "m1"}, {"kind": "open"}]}`)
		for _, rules := range []string{
			`{"dice": "table"}`, `{"dice": "server"}`, `{"variant": "hog"}`, `{"target": 50}`, `{"target": 100}`,
			`{"ending": "finish_round"}`, `{"announce_rolls": true}`, `{"advice": false}`, `{"move_seconds": 60}`,
			`{"rated": true}`, `{"move_seconds": 604800}`, `{"rated": false}`,
		} {
			shown := ben.Game(game.ID)
			seats := changeRules(alice, game.ID, rules).Game().Seats
			equal(t, []any{seats[0].Kind, seats[1].Kind, *seats[1].ReservedFor, *seats[1].ReservedName, *seats[1].ExternalID},
				[]any{"player", "open", ben.ID, "Ben", "m1"})
			stale := fmt.Sprintf(`{"code": %q, "expected_version": %d}`, *game.JoinCode, shown.Version)
			ben.Post("/v1/join", stale).Refused(412, "version_mismatch")
			equal(t, join(ben, game).Game().You.Seats, []int{1})
			equal(t, changeRules(alice, game.ID, rules).Game().Seats[1].Kind, "player") // which changes nothing
		}

		keeper := s.player("Keeper")
		useKeeperCode(keeper, keeperCode(alice, "/v1/games/"+game.ID)).Want(200)
		equal(t, changeRules(keeper, game.ID, `{"target": 10}`).Game().Seats[0].ReservedFor, &alice.ID)
		equal(t, alice.Play(game.ID, "accept", "").Move().Game.You.Seats, []int{0})
		alice.Play(game.ID, "abandon", "").Want(200)
		verifySaved(t, alice, game.ID)
	})
}

func TestARematchKeepsItsRulesAndItsPlayers(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, game := s.pair(`{"seats": [{"kind": "me"}, {"kind": "open"}]}`)
		ben.Play(game.ID, "resign", "").Want(200)
		next := alice.Play(game.ID, "rematch", "").Game()
		changeRules(alice, next.ID, `{"dice": "table"}`).Refused(409, "rules_locked")
		changeRules(alice, next.ID, `{"variant": "hog", "move_seconds": 604800}`).Refused(409, "rules_locked")
		ben.Play(next.ID, "decline", "").Want(200)
		join(s.player("Cara"), next).Refused(409, "game_full")

		next = ben.Play(game.ID, "rematch", "").Game()
		equal(t, []any{next.Status, next.Rules, *next.IsRematch}, []any{"playing", game.Rules, true})
		alice.Play(next.ID, "abandon", "").Want(200) // between friends it has a host
		verifySaved(t, alice, next.ID)
	})
}

func TestNobodyHostsTheRematchOfAMatchedGame(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, cara := s.player("Alice"), s.player("Ben"), s.player("Cara")
		game := match("{}", alice, ben, cara)
		ben.Play(game.ID, "resign", "").Want(200)
		cara.Play(game.ID, "resign", "").Want(200)

		withdrawn := ben.Play(game.ID, "rematch", "").Game()
		alice.Play(withdrawn.ID, "abandon", "").Refused(403, "forbidden")
		ben.Play(withdrawn.ID, "keeper-code", "").Refused(403, "forbidden")
		changeRules(ben, withdrawn.ID, `{"dice": "table"}`).Refused(409, "rules_locked")
		ben.Play(withdrawn.ID, "abandon", "").Want(200)

		next := ben.Play(withdrawn.ID, "rematch", "").Game() // nor by way of one that was withdrawn
		alice.Play(next.ID, "accept", "").Want(200)
		cara.Play(next.ID, "decline", "").Want(200)
		next = ben.Play(next.ID, "start", "").Move().Game
		equal(t, []any{names(next), next.You.Host, slices.Contains(next.You.Actions, "abandon")}, []any{[]string{"Alice", "Ben"}, false, false})
		ben.Play(next.ID, "abandon", "").Refused(403, "forbidden")
		equal(t, ben.Play(next.ID, "resign", "").Move().Game.Winners, []int{0})
		verifySaved(t, ben, next.ID)

		block(alice, ben).Want(204)
		ben.Play(next.ID, "rematch", "").Refused(403, "forbidden")
	})
}

// timeOut lets the clock of the seat to play run out.
func (s *service) timeOut(game api.Game) api.Game {
	s.pass(time.Duration(*game.Rules.MoveSeconds) * time.Second)
	return s.await(game.ID, "the clock runs out", func(now api.Game) bool { return now.Version > game.Version })
}

func playTurn(game api.Game, players ...*pigtest.Client) api.Game {
	for seat := game.Turn.Seat; game.Turn != nil && game.Turn.Seat == seat; {
		action := "roll"
		if game.Turn.Total > 0 {
			action = "hold"
		}
		game = players[seat].Play(game.ID, action, "").Move().Game
	}
	return game
}

func TestStrangersMayTimeOutTwiceButNotInARow(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben := s.player("Alice"), s.player("Ben")
		launch := func(body string) api.Game { return join(ben, alice.Launch(body)).Game() }
		friendly := `{"rules": {"move_seconds": 5}, "seats": [{"kind": "me"}, {"kind": "open"}]}`
		// Each letter is one of Ben's turns, which he plays or lets time out. The last timeout resigns him.
		for _, c := range []struct {
			turns string
			start func() api.Game
		}{
			{"tt", func() api.Game { return match("{}", alice, ben) }},
			{"tptpt", func() api.Game { return match("{}", alice, ben) }},
			{"ptt", func() api.Game { return launch(rated) }},
			{"tpptpt", func() api.Game { return launch(rated) }},
			{"ttpttpttt", func() api.Game { return launch(friendly) }},
		} {
			alice.Get(me).Want(200)
			game := c.start()
			for _, turn := range c.turns {
				equal(t, game.Status, "playing")
				if game.Turn.Seat == 0 {
					game = playTurn(game, alice, ben)
				}
				if turn == 't' {
					game = s.timeOut(game)
				} else {
					game = playTurn(game, alice, ben)
				}
			}
			equal(t, []any{game.Winners, game.Seats[0].LeftBy == nil, *game.Seats[1].LeftBy}, []any{[]int{0}, true, "clock"})
			verifySaved(t, ben, game.ID)
		}
	})
}

func TestAStrangersInvitationShowsNoTypedTextUntilItIsAccepted(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		stranger, child := s.player("Stranger"), s.player("Child")
		hook, hosts := subscribe(t, child, `, "events": ["game_created"]`), subscribe(t, stranger, "")
		body := fmt.Sprintf(`{"external_id": "NASTY", "seats": [{"name": "NASTY", "team": "NASTY"},
			{"kind": "bot", "strategy": "optimal", "name": "NASTY bot"},
			{"kind": "open", "reserved_for": %q, "team": "NASTY too", "external_id": "NASTY"}]}`, child.ID)
		game := stranger.Launch(body)
		equal(t, names(game), []string{"NASTY", "NASTY bot", ""})
		stranger.Do("PATCH", "/v1/games/"+game.ID, `{"seats": [{"index": 0, "name": "NASTY still"}]}`).Want(200)

		path := "/v1/games/" + game.ID
		pages := []string{path, path + "/events", me + "/changes", "/v1/games?invited=true", "/v1/join/" + *game.JoinCode}
		for _, page := range append(pages, path+"/sheet?format=csv&layout=paper", me+"/export") {
			lacks(t, string(child.Get(page).Want(200).Body), "NASTY")
		}
		change, _, err := child.Follow("").NextChange()
		pigtest.Check(t, err)
		equal(t, names(*change.Game), []string{"Seat 1", "Seat 2", ""})
		for viewer, name := range map[*pigtest.Client]string{stranger: "NASTY", child: "Seat 1"} {
			created, err := viewer.Watch(game.ID, 0).Next()
			pigtest.Check(t, err)
			equal(t, created.Seats[0].Name, name)
		}
		equal(t, []string{hook.await(1)[0].Seats[0].Name, hosts.await(1)[0].Seats[0].Name}, []string{"Seat 1", "NASTY"})
		lacks(t, string(child.Play(stranger.Launch(body).ID, "decline", "").Want(200).Body), "NASTY")

		equal(t, names(child.Play(game.ID, "accept", "").Move().Game)[0], "NASTY still")
		equal(t, names(child.Game(stranger.Launch(body).ID))[0], "NASTY") // they have now played
	})
}

func TestAPlayerChoosesWhoMayInvite(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben, _ := s.pair(invite)
		stranger := s.player("Stranger")
		stranger.Launch(inviting(ben)) // an invitation makes no opponent
		changed := pigtest.Read[api.Player](ben.Do("PATCH", me, `{"invitations": "opponents"}`))
		equal(t, changed, api.Player{ID: ben.ID, Name: "Ben", Invitations: new("opponents")})
		ben.Do("PATCH", me, `{"name": "Benny"}`).Want(200)
		equal(t, *pigtest.Read[api.Player](ben.Get(me)).Invitations, "opponents")
		ben.Do("PATCH", me, `{}`).Refused(400, "invalid_request")
		ben.Do("PATCH", me, `{"invitations": "nobody"}`).Refused(400, "invalid_request")

		stranger.Post("/v1/games", inviting(ben)).Refused(403, "forbidden")
		alice.Launch(inviting(ben))
		ben.Do("PATCH", me, `{"invitations": "anyone"}`).Want(200)
		again := stranger.Launch(inviting(ben))
		stranger.Play(again.ID, "abandon", "").Want(200)
		ben.Do("PATCH", me, `{"invitations": "opponents"}`).Want(200)
		stranger.Play(again.ID, "rematch", "").Refused(403, "forbidden")
	})
}
