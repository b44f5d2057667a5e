package domain_test

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/pig/internal/domain"
)

// table is a game under test, with its log.
type table struct {
	domain.Game
	log  []domain.Event
	now  time.Time
	dice domain.Dice
}

const host = "host"

// launch seats people by name. "Name/team" gives a team, and "?" is an open seat.
func launch(rules domain.Rules, firstSeat *int, dice domain.Dice, names ...string) (*table, error) {
	setup := domain.Setup{HostID: host, Rules: rules, FirstSeat: firstSeat}
	for _, name := range names {
		seat := domain.Seat{Kind: domain.OpenSeat}
		if name != "?" {
			seat = domain.Seat{Kind: domain.LocalSeat, AccountID: host}
			seat.Name, seat.Team, _ = strings.Cut(name, "/")
		}
		setup.Seats = append(setup.Seats, seat)
	}
	t := &table{now: time.Date(2026, 3, 14, 15, 0, 0, 0, time.UTC), dice: dice}
	_, err := t.do(domain.Create{ID: "game", Setup: setup})
	return t, err
}

func (t *table) do(command domain.Command) ([]domain.Event, error) {
	events, err := domain.Decide(t.Game, command, t.now, t.dice)
	t.Game, t.log = domain.Apply(t.Game, events...), append(t.log, events...)
	return events, err
}

func (t *table) undo() domain.Command {
	return domain.Undo{Earlier: domain.Apply(domain.Game{}, t.log[:t.UndoTo]...), Log: t.log}
}

func facesOf(word string) (faces []int) {
	for face := range strings.SplitSeq(word, "+") {
		n, _ := strconv.Atoi(face)
		faces = append(faces, n)
	}
	return faces
}

// command reads one word of a story: faces such as 3+4, =12 for a whole turn, or the name of a move.
func (t *table) command(word string) domain.Command {
	seat := t.Turn.Seat
	verb, number, _ := strings.Cut(word, ":")
	n, _ := strconv.Atoi(cmp.Or(number, strings.TrimPrefix(verb, "=")))
	switch {
	case verb == "roll":
		return domain.Roll{Seat: seat, DiceCount: n}
	case verb == "commit":
		return domain.Commit{Seat: seat, DiceCount: n}
	case verb == "hold":
		return domain.Hold{Seat: seat}
	case verb == "resign":
		return domain.Resign{Seat: n}
	case verb == "abandon":
		return domain.Abandon{Reason: domain.ByHost}
	case verb == "start":
		return domain.Start{}
	case verb == "undo":
		return t.undo()
	case verb == "wiped":
		return domain.WholeTurn{Seat: seat, Wiped: true}
	case verb == "wait":
		t.now = t.now.Add(time.Duration(n) * time.Second)
		return domain.TimeOut{}
	case verb[0] == '=':
		return domain.WholeTurn{Seat: seat, Points: &n}
	default:
		return domain.Roll{Seat: seat, Faces: facesOf(word)}
	}
}

func (t *table) String() string {
	switch t.Status {
	case domain.Playing:
		return fmt.Sprintf("%v %s has %d", t.Scores(), t.Seats[t.Turn.Seat].Name, t.Turn.Total)
	case domain.Finished:
		return fmt.Sprintf("%v won by %v", t.Scores(), t.Winners)
	default:
		return fmt.Sprintf("%v %s: %s", t.Scores(), t.Status, t.Reason)
	}
}

// loaded are server dice that throw what a story needs.
func loaded(throws string) domain.Dice {
	return func(throw, _ int, _ string) []int { return facesOf(strings.Fields(throws)[throw]) }
}

func TestRules(t *testing.T) {
	const lastTurn, finishRound = "last_turn_for_everyone", "finish_round"
	// A move that must be refused is followed by ! and the code.
	for _, story := range []struct {
		rule                   string
		variant, ending, seats string
		clock                  int
		first                  *int
		server                 string
		moves, then            string
	}{
		{rule: "a hold banks and a 1 busts", seats: "A B C", moves: "4 6 3 hold 5 2 6 4 1 6 6 5 hold 2 3 1", then: "[13 0 17] B has 0"},
		{rule: "a commitment binds", moves: "4 commit hold!roll_committed commit!roll_committed =5!roll_committed 2 hold", then: "[6 0] B has 0"},
		{rule: "a commitment in hog fixes the dice", variant: "hog", moves: "commit!wrong_dice commit:2 5!wrong_dice 5+6", then: "[11 0] B has 0"},
		{rule: "the highest roll opens, and only those tied roll again", seats: "A B C", server: "5 2 5 3 4", then: "[0 0 0] C has 0"},
		{rule: "a team rolls off once, and its first seat opens", seats: "A B/x C/x", server: "2 6", then: "[0 0 0] B has 0"},
		{rule: "one side needs no roll-off", seats: "A", server: "3", moves: "roll", then: "[0] A has 3"},
		{rule: "a team's turns rotate from first_seat", seats: "A/x B C/x", first: new(2), moves: "=5 =0", then: "[5 0 5] A has 0"},
		{rule: "first_seat follows its seat", seats: "? A B", first: new(2), moves: "4!game_not_started start", then: "[0 0] B has 0"},
		{rule: "a dropped first_seat gives the default", seats: "A ? B", first: new(1), moves: "start start!game_started", then: "[0 0] A has 0"},
		{rule: "pig cannot make 1", moves: "=1!impossible_turn wiped!impossible_turn =2", then: "[2 0] B has 0"},
		{rule: "two dice cannot make 3", variant: "two_dice", moves: "=3!impossible_turn =4 =9 wiped", then: "[0 9] B has 0"},
		{rule: "big pig cannot make 4", variant: "big_pig", moves: "=4!impossible_turn =5", then: "[5 0] B has 0"},
		{rule: "hog cannot make 601", variant: "hog", moves: "=601!impossible_turn =1!impossible_turn =600", then: "[600 0] won by [0]"},
		{rule: "a tie does not overtake", ending: lastTurn, seats: "A B C", moves: "=5 =100 =100 =95", then: "[100 100 100] won by [1]"},
		{rule: "the last seat ends the round", ending: finishRound, moves: "=99 =100", then: "[99 100] won by [1]"},
		{rule: "last turns go on without the leader", ending: lastTurn, seats: "A B C", moves: "=100 =7 resign:0 =9", then: "[100 7 9] won by [2]"},
		{rule: "a resigned turn ends with nothing", seats: "A/x B C/x", moves: "6 commit resign:0 =5", then: "[0 5 0] C has 0"},
		{rule: "the only side resigns", seats: "A", moves: "=9 resign:0", then: "[9] abandoned: resigned"},
		{rule: "an abandoned game stays so", moves: "=9 abandon undo!game_over 4!game_over", then: "[9 0] abandoned: host"},
		{rule: "undo goes back to the start", moves: "commit 4 hold resign:1 undo undo undo undo undo!nothing_to_undo", then: "[0 0] A has 0"},
		{rule: "undo brings back a commitment", moves: "4 commit 1 undo hold!roll_committed", then: "[0 0] A has 4"},
		{rule: "an undone win is won anew", moves: "=100 undo =5 =100", then: "[5 100] won by [1]"},
		{rule: "undo skips what was undone", moves: "=5 =6 undo =7 undo undo", then: "[0 0] A has 0"},
		{rule: "a timeout banks the turn total", clock: 10, moves: "4 wait:9 5 wait:9 wait:1", then: "[9 0] B has 0"},
		{rule: "a commit does not restart the clock, and scores 0 at a table", clock: 10, moves: "4 wait:9 commit wait:1", then: "[0 0] B has 0"},
		{rule: "a timeout makes a committed roll", clock: 10, first: new(0), server: "4 5", moves: "roll commit wait:10", then: "[9 0] B has 0"},
		{rule: "a forced roll can bust", clock: 10, first: new(0), server: "4 1", moves: "roll commit wait:10", then: "[0 0] B has 0"},
		{rule: "three timeouts in a row resign", clock: 1, moves: "wait:1 =5 wait:1 =5 wait:1", then: "[0 10] won by [1]"},
		{rule: "a turn played breaks the run", clock: 1, moves: "wait:1 =5 wait:1 =5 =0 =5 wait:1", then: "[0 15] B has 0"},
		{rule: "undoing a timeout restarts the clock", clock: 10, moves: "4 wait:10 undo wait:9 hold", then: "[4 0] B has 0"},
	} {
		t.Run(story.rule, func(t *testing.T) {
			rules := domain.DefaultRules()
			rules.Variant, rules.Ending, rules.MoveSeconds = cmp.Or(story.variant, rules.Variant), cmp.Or(story.ending, rules.Ending), story.clock
			if story.server == "" {
				rules.Dice = domain.TableDice
			}
			game, err := launch(rules, story.first, loaded(story.server), strings.Fields(cmp.Or(story.seats, "A B"))...)
			if err != nil {
				t.Fatal(err)
			}
			for move := range strings.FieldsSeq(story.moves) {
				word, code, _ := strings.Cut(move, "!")
				if _, err := game.do(game.command(word)); string(domain.CodeOf(err)) != code {
					t.Fatalf("%s at %v: got %v", move, game, err)
				}
			}
			if game.String() != story.then {
				t.Errorf("got %v, want %s", game, story.then)
			}
		})
	}
}

func TestAGameEndsAtTheLimitOnEvents(t *testing.T) {
	rules := domain.DefaultRules()
	rules.Dice = domain.TableDice
	game, _ := launch(rules, nil, nil, "A")
	for game.Status == domain.Playing {
		if _, err := game.do(game.command("=0")); err != nil {
			t.Fatal(err)
		}
	}
	if game.Reason != domain.EventLimit || game.Version != domain.MaxEvents+1 {
		t.Errorf("it ended at event %d as %v", game.Version, game)
	}
}

// Such a log was legal when it was written.
func TestAMatchedGameFromBeforeItsStricterClockStillVerifies(t *testing.T) {
	rules := domain.DefaultRules()
	rules.MoveSeconds = 1
	game, _ := launch(rules, new(0), nil, "A", "B")
	for game.Status == domain.Playing {
		if _, err := game.do(game.command("wait:1")); err != nil {
			t.Fatal(err)
		}
	}
	game.log[0].Setup.Matched = true
	replayed, err := domain.Audit(game.log, nil, func(i int, want *domain.Event) error {
		if want.Type != game.log[i].Type {
			return fmt.Errorf("it should be %s", want.Type)
		}
		return nil
	})
	if err != nil || replayed.Tallies[0].Timeouts != 3 || !game.ConductFits(&replayed) {
		t.Errorf("got %+v: %v", replayed.Tallies, err)
	}
}
