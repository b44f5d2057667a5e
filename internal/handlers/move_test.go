package handlers_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

func TestRecordedGames(t *testing.T) {
	type turn struct {
		Seat, Round, Total int
		Committed          bool
		LastTurn           bool `json:"last_turn"`
	}
	type state struct {
		Status          string
		Scores, Winners []int
		Turn            *turn
	}
	type recorded struct {
		Name   string
		Create json.RawMessage
		Moves  []struct {
			api.RollRequest
			Do, Refused string
			Then        state
		}
	}
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		for _, record := range vectors[recorded](t, "../domain/testdata/games.jsonl") {
			game := host.Launch(string(record.Create))
			for i, move := range record.Moves {
				body, _ := json.Marshal(move.RollRequest)
				reply := host.Play(game.ID, move.Do, string(body))
				if code := reply.Problem().Code; code != move.Refused {
					t.Fatalf("%s, move %d: got the code %q, want %q", record.Name, i, code, move.Refused)
				}
				if move.Refused != "" {
					equal(t, host.Game(game.ID), game)
					continue
				}
				game = reply.Move().Game
				got := state{Status: game.Status, Scores: scores(game), Winners: game.Winners}
				if now := game.Turn; now != nil {
					got.Turn = &turn{now.Seat, now.Round, now.Total, now.Committed, now.LastTurn}
				}
				equal(t, got, move.Then)
			}
		}
	})
}

func TestEveryVariantAndEndingIsPlayedOutWithDiceThatCheck(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	offers := pigtest.Read[api.VariantList](s.anyone.Get("/v1/variants"))
	equal(t, []int{len(offers.Items), len(offers.Endings)}, []int{4, 3})
	for _, variant := range offers.Items {
		for i, ending := range offers.Endings {
			launched := host.Launch(fmt.Sprintf(`{"rules": {"variant": %q, "ending": %q, "target": 30, "announce_rolls": %v},
				"seats": [{"name": "A", "team": "red"}, {"name": "B"}, {"name": "C", "team": "Red"}]}`, variant.Key, ending.Key, i == 1))
			game := pigtest.PlayOut(launched, host)
			log := host.Log(game.ID)
			equal(t, game.Status, "finished")
			equal(t, types(log[:4]), []string{"game_created", "game_started", "roll_off_rolled", "roll_off_rolled"})
			dice, err := wire.Verify(&game, log, launched.Fairness.SeedHash)
			if err != nil || dice < 3 {
				t.Fatalf("%s, %s: %d dice checked: %v", variant.Key, ending.Key, dice, err)
			}
		}
	}
}

func TestNothingShowsTheSeedBeforeTheEnd(t *testing.T) {
	s := serve(t)
	alice, ben := s.player("Alice"), s.player("Ben")
	created := alice.Post("/v1/games", `{"seats": [{"kind": "me"}, {"kind": "open"}], "first_seat": 0}`, "Idempotency-Key", "launch")
	game := created.Game()
	seen := string(created.Body) + string(ben.Get("/v1/join/"+*game.JoinCode).Body) + string(join(ben, game).Body)
	seen += string(alice.Play(game.ID, "commit", "").Body) + string(alice.Play(game.ID, "hold", "").Body) + string(alice.Play(game.ID, "roll", "").Body)
	for _, path := range []string{"", "/events", "/sheet", "/sheet?format=csv", "/advice", "/review"} {
		seen += string(alice.Get("/v1/games/" + game.ID + path).Body)
	}
	seen += string(alice.Get("/v1/games").Body) + string(alice.Get("/v1/exports").Body) + string(s.operator().Get("/v1/operator/games").Body)

	over := alice.Play(game.ID, "abandon", "").Move().Game
	seed, err := domain.ParseSeed(*over.Fairness.Seed)
	pigtest.Check(t, err)
	equal(t, seed.Hash(), game.Fairness.SeedHash)
	lacks(t, seen+s.log.String(), seed.Hex())
}

func TestAStrangerChangesNothing(t *testing.T) {
	s := serve(t)
	alice, ben, playing := s.pair(invite)
	bank(alice, playing.ID, 5)
	over := alice.Launch(atTable)
	alice.Play(over.ID, "abandon", "").Want(200)
	stranger := s.player("Mallory")
	for _, id := range []string{playing.ID, alice.Launch(invite).ID, over.ID} {
		before := alice.Game(id)
		for _, who := range []struct {
			*pigtest.Client
			status int
			code   string
		}{{stranger, 403, "forbidden"}, {s.operator(), 403, "forbidden"}, {s.anyone, 401, "unauthenticated"}} {
			for _, action := range []string{"start", "abandon", "leave", "commit", "roll", "hold", "resign", "turns", "undo", "rematch"} {
				who.Play(id, action, `{"expected_version": 99}`).Refused(who.status, who.code)
			}
			who.Play(id, "leave", `{"seat": 0}`).Refused(who.status, who.code)
			who.Do("PATCH", "/v1/games/"+id, `{"rules": {"target": 5}}`).Refused(who.status, who.code)
			who.Do("DELETE", "/v1/games/"+id, "").Refused(who.status, who.code)
		}
		equal(t, alice.Game(id), before)
		if view := stranger.Game(id); view.JoinCode != nil || len(view.You.Actions) > 0 {
			t.Errorf("a stranger sees %+v", view)
		}
	}
	// Nor may a player move for another, or do what is the host's.
	alice.Play(playing.ID, "resign", `{"seat": 1}`).Refused(403, "forbidden")
	ben.Play(playing.ID, "undo", "").Refused(403, "forbidden")
	ben.Play(playing.ID, "abandon", "").Refused(403, "forbidden")
	contains(t, alice.Play(playing.ID, "roll", `{"faces": [4]}`).Refused(409, "not_your_turn").Detail, "It is Ben's turn")
}

func TestFiftyRequestsAtOnce(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		id := host.Launch(onScreen).ID
		var accepted []api.Event
		for _, reply := range atOnce(50, func(i int) pigtest.Reply { return host.Play(id, []string{"roll", "commit", "hold"}[i%3], "") }) {
			if reply.Status != 409 {
				accepted = append(accepted, reply.Move().Events...)
			}
		}
		slices.SortFunc(accepted, func(a, b api.Event) int { return a.Version - b.Version })
		equal(t, accepted, host.Log(id)[2:])

		// Only one of fifty commits can be the first.
		id = host.Launch(onScreen).ID
		codes := map[string]int{}
		for _, reply := range atOnce(50, func(int) pigtest.Reply { return host.Play(id, "commit", "") }) {
			codes[reply.Problem().Code]++
		}
		equal(t, codes, map[string]int{"": 1, "roll_committed": 49})
	})
}

func TestWholeTurnsAndUndo(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		id := host.Launch(`{"rules": {"dice": "table", "target": 20}, "seats": [{"name": "Alice"}, {"name": "Ben"}]}`).ID
		host.Play(id, "undo", "").Refused(409, "nothing_to_undo")
		host.Play(id, "turns", `{"points": 1}`).Refused(422, "impossible_turn")
		host.Play(id, "turns", `{"rolls": [[4], [1], [3]]}`).Refused(422, "impossible_turn")
		host.Play(id, "roll", "").Refused(422, "wrong_dice")
		equal(t, types(host.Play(id, "turns", `{"rolls": [[4], [6], [3]]}`).Move().Events), []string{"rolled", "rolled", "rolled", "turn_ended"})
		host.Play(id, "roll", `{"faces": [5]}`).Want(200)
		host.Play(id, "turns", `{"points": 9}`).Refused(409, "turn_in_progress")
		host.Play(id, "undo", "").Want(200)
		equal(t, bank(host, id, 25).Game.Winners, []int{1})

		reopened := host.Play(id, "undo", "").Move()
		equal(t, reopened.Game.Status, "playing")
		equal(t, reopened.Events[0].Scores, []int{13, 0})
		bank(host, id, 0)
		equal(t, bank(host, id, 7).Game.Winners, []int{0})
		equal(t, pigtest.Read[api.Sheet](s.anyone.Get("/v1/games/"+id+"/sheet")).Rows, []api.SheetRow{
			{Round: 1, Seat: 0, Name: "Alice", Rolls: [][]int{{4}, {6}, {3}}, Outcome: "held", Points: 13, Score: 13},
			{Round: 1, Seat: 1, Name: "Ben", Outcome: "bust"},
			{Round: 2, Seat: 0, Name: "Alice", Outcome: "held", Points: 7, Score: 20},
		})

		id = host.Launch(onScreen).ID
		host.Play(id, "roll", `{"faces": [6]}`).Refused(422, "wrong_dice")
		host.Play(id, "turns", `{"points": 50}`).Refused(422, "wrong_dice")
		host.Play(id, "roll", "").Want(200)
		host.Play(id, "undo", "").Refused(409, "undo_not_allowed")
	})
}
