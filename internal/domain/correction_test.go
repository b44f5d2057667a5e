package domain_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

// entry is a command that a game has accepted, and the turn that was being played then.
type entry struct {
	command     domain.Command
	round, seat int
}

func (e entry) isPartOfTurn() bool {
	switch e.command.(type) {
	case domain.Resign, domain.RingBell:
		return false
	default:
		return true
	}
}

// scorekeeper plays, corrects and undoes at random. Beside the game it keeps the entries that a fresh game would need.
type scorekeeper struct {
	randomPlay
	start   table
	entries []entry
	// earlier has the entries as they were before each step that an undo can take back.
	earlier [][]entry
	seen    map[string]int
}

func TestACorrectedGameIsOneInWhichTheRightTurnWasEntered(t *testing.T) {
	seed, seen := uint64(0), map[string]int{}
	for _, variant := range domain.Variants() {
		for _, ending := range domain.Endings() {
			for game := range 40 {
				seed++
				k := &scorekeeper{seen: seen, randomPlay: randomPlay{Rand: rand.New(rand.NewPCG(seed, 1)), fail: func(format string, args ...any) {
					t.Helper()
					t.Fatalf("%s, %s, seed %d: %s", variant.Key, ending.Key, seed, fmt.Sprintf(format, args...))
				}}}
				for k.table == nil || k.Rules.Dice != domain.TableDice {
					k.begin(variant, ending, 1+game%4, game%3 == 0)
				}
				k.start = *k.table
				for range 60 {
					k.step()
				}
				k.checkReplay()
			}
		}
	}
	for _, what := range []string{"reopened", "dropped", "refused", "undone", "undone after another", "bell"} {
		if seen[what] < 50 {
			t.Errorf("only %d corrections were of the kind %q", seen[what], what)
		}
	}
}

func (k *scorekeeper) step() {
	switch n := k.IntN(100); {
	case n < 20:
		k.correct()
	case n < 40:
		k.takeBack()
	case n < 42:
		k.enter(domain.RingBell{})
	case n < 45:
		k.enter(domain.Resign{Seat: k.IntN(len(k.Seats))})
	case n < 50 && k.Status == domain.Playing && k.Tallies[k.Turn.Seat].Timeouts == 0:
		k.now = k.now.Add(time.Hour)
		k.enter(domain.TimeOut{})
	default:
		actions := []domain.Action{domain.ActionCommit, domain.ActionRoll, domain.ActionHold, domain.ActionWholeTurn}
		k.enter(k.wellFormed(actions[k.IntN(len(actions))], k.Turn.Seat))
	}
	fresh, _ := k.fresh(k.entries)
	if got, want := outcomeOf(k.table), outcomeOf(fresh); !reflect.DeepEqual(got, want) {
		k.fail("the game is\n%+v, and a fresh one\n%+v", got, want)
	}
}

func (k *scorekeeper) enter(command domain.Command) {
	e := entry{command, k.Turn.Round, k.Turn.Seat}
	if events, _ := k.do(command); len(events) > 0 {
		k.earlier, k.entries = append(k.earlier, k.entries), append(slices.Clone(k.entries), e)
	}
}

func (k *scorekeeper) takeBack() {
	wasCorrection := k.JustCorrected
	if _, err := k.do(k.undo()); (err == nil) != (len(k.earlier) > 0) {
		k.fail("with %d steps to take back, an undo gives %v", len(k.earlier), err)
	}
	if last := len(k.earlier) - 1; last >= 0 {
		k.entries, k.earlier = k.earlier[last], k.earlier[:last]
	}
	k.count("undone", wasCorrection)
	k.count("undone after another", wasCorrection && k.JustCorrected)
}

func (k *scorekeeper) correct() {
	rows := slices.DeleteFunc(rowsOf(k.table), func(row domain.Row) bool { return row.Outcome == domain.OutcomeResigned })
	if len(rows) == 0 {
		return
	}
	row := rows[k.IntN(len(rows))]
	right := domain.WholeTurn{Seat: row.Seat, Points: new(5 * k.IntN(6))}
	if k.IntN(2) == 0 {
		right = domain.WholeTurn{Seat: row.Seat, Rolls: [][]int{k.faces(k.start.Turn.MinDice, 6)}}
	}
	inTurn := func(e entry) bool { return e.round == row.Round && e.seat == row.Seat && e.isPartOfTurn() }
	last := len(k.entries) - 1
	for !inTurn(k.entries[last]) {
		last--
	}
	wanted := slices.DeleteFunc(slices.Clone(k.entries[:last]), inTurn)
	wanted = append(append(wanted, entry{right, row.Round, row.Seat}), k.entries[last+1:]...)
	_, played := k.fresh(wanted)
	losesSome := slices.ContainsFunc(wanted[played:], func(e entry) bool { return !reflect.DeepEqual(e.command, domain.RingBell{}) })

	wasOver, dropLater := k.Status.Over(), k.IntN(2) == 0
	events, err := k.do(domain.Correct{Round: row.Round, Turn: right, DropLater: dropLater, By: host, Log: k.log})
	if refused := losesSome && !dropLater; refused != (domain.CodeOf(err) == domain.CorrectionEndsGame) || !refused && err != nil {
		k.fail("a correction that loses turns (%v) gives %v", losesSome, err)
	}
	k.count("refused", err != nil)
	if err != nil {
		return
	}
	if c := events[0].Correction; (c.Dropped > 0) != losesSome || c.Was.Points != row.Points || !reflect.DeepEqual(c.Was.Rolls, row.Rolls) {
		k.fail("the correction of %+v says %+v", row, c)
	}
	k.earlier, k.entries = append(k.earlier, k.entries), wanted[:played]
	k.count("dropped", losesSome)
	k.count("reopened", wasOver && !k.Status.Over())
	k.count("bell", k.Reason == domain.Bell)
}

func (k *scorekeeper) count(what string, happened bool) {
	if happened {
		k.seen[what]++
	}
}

// fresh enters entries into a new game until it ends, and says how many that took.
func (k *scorekeeper) fresh(entries []entry) (game *table, played int) {
	game = new(k.start)
	game.log = slices.Clone(game.log)
	for ; played < len(entries) && !game.Status.Over(); played++ {
		game.now = game.now.Add(time.Hour)
		if _, err := game.do(entries[played].command); err != nil {
			k.fail("a fresh game refuses %+v: %v", entries[played], err)
		}
	}
	return game, played
}

// rowsOf reads a log as an app that knows nothing of corrections does.
func rowsOf(game *table) []domain.Row { return new(sheet.Scorer).Rows(domain.NotUndone(game.log)) }

// outcomeOf is all of a game that does not depend on when things were entered.
func outcomeOf(game *table) []any {
	turn := game.Turn
	turn.Deadline = time.Time{}
	return []any{rowsOf(game), game.Status, game.Reason, game.Winners, game.Scores(), game.Tallies, game.LastRoll, game.Leader(), turn}
}
