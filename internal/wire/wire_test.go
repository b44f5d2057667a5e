package wire_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

var accounts = domain.Accounts{"host": {Name: "Sam"}, "guest": {Name: "SAM"}}

// played gives a game that has had every kind of change before its start, and then a win.
func played(t *testing.T, dice domain.DiceKind) (view wire.View, log []domain.Event) {
	seed, game := domain.Seed{1}, domain.Game{}
	do := func(command domain.Command) {
		events, err := domain.Decide(game, command, time.Now(), seed.Dice("game"))
		pigtest.Check(t, err)
		game, log = domain.Apply(game, events...), append(log, events...)
	}
	setup, err := wire.Setup(&api.CreateGameRequest{Rules: &api.RulesRequest{Dice: new(api.DiceChoice(dice))}, Seats: []api.SeatPlan{
		{Kind: new(api.SeatKindChoiceMe), Team: new("Kırmızı")}, {Name: new("sam")},
		{Kind: new(api.SeatKindChoiceOpen), Team: new("KIRMIZI"), ExternalID: new("m1")}, {Kind: new(api.SeatKindChoiceOpen)},
	}}, domain.DefaultRules())
	pigtest.Check(t, err)
	setup.HostID, setup.SeedHash = "host", seed.Hash()
	for _, command := range []domain.Command{
		domain.Create{ID: "game", Setup: setup}, domain.Join{AccountID: "guest"}, domain.Leave{Seat: 2}, domain.Join{AccountID: "guest"},
		domain.ChangeRules{Patch: domain.RulesPatch{Target: new(50)}}, domain.Accept{AccountID: "guest"},
		domain.Start{}, domain.Resign{Seat: 1},
	} {
		do(command)
	}
	return wire.View{Game: &game, People: domain.People{Accounts: accounts}, Seeds: []domain.Seed{seed}}, log
}

func TestSeatsShowTheirSidesAndNamesThatDiffer(t *testing.T) {
	view, _ := played(t, domain.ServerDice)
	got := wire.Each(wire.Game(view).Seats, func(s api.Seat) string { return fmt.Sprint(s.Side, " ", s.Name) })
	if want := "0 Sam (2), 1 sam, 0 SAM (3)"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestAllThatIsShownIsToTheContractAndVerifies(t *testing.T) {
	for _, dice := range []domain.DiceKind{domain.ServerDice, domain.TableDice} {
		view, log := played(t, dice)
		view.Viewer = "guest"
		view.Game, log = accounts.Conceal(view.Game, log)
		game, events := wire.Game(view), wire.Events(view.Game, log, view.People)
		data, err := json.Marshal(api.MoveResult{Game: game, Events: events})
		pigtest.Check(t, err)
		pigtest.Check(t, pigtest.CheckSchema("MoveResult", data))
		_, err = wire.Verify(&game, events, "")
		pigtest.Check(t, err)

		for i := range game.Seats { // as in a file that an older release saved
			game.Seats[i].Side = 0
		}
		_, err = wire.Verify(&game, events, "")
		pigtest.Check(t, err)

		game.Seats[1].Name = "Someone else"
		if _, err := wire.Verify(&game, events, ""); err == nil {
			t.Error("a typed name was changed, and the game still verifies")
		}
	}
}

func TestTheJoinCodeIsShownOnlyToMembersOfAWaitingGame(t *testing.T) {
	_, log := played(t, domain.ServerDice)
	for _, c := range []struct {
		version int
		viewer  string
		shown   bool
	}{{1, "host", true}, {1, "guest", false}, {1, "", false}, {2, "guest", true}, {3, "guest", false}, {8, "host", false}} {
		game := domain.Apply(domain.Game{}, log[:c.version]...)
		if shown := wire.Game(wire.View{Game: &game, Viewer: c.viewer, JoinCode: "CODE"}).JoinCode != nil; shown != c.shown {
			t.Errorf("at version %d, %q is shown it: %v", c.version, c.viewer, shown)
		}
	}
}
