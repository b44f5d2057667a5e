package sheet_test

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

func names() *rapid.Generator[string] {
	return rapid.OneOf(
		rapid.SampledFrom([]string{
			"Total", "Mia total", "Date", "Target", "Player 3", "R1", "a_x0041_x0042_", "Round", "player", "points", "Notes", "X", "-", "13", "0", "bust", "resigned", "#", "sep=;", "=SUM(A1)", "'", "'=1",
			"Sam", "sam", "Sam.", "Sam (2)", "Zoë", "Zoe\u0308", "猪", `"`, `a,"b"`, "a;player;points;b", "a;'=1", strings.Repeat("é", 64),
		}),
		rapid.StringN(1, 8, -1).Filter(func(name string) bool {
			clean, err := domain.CleanName("", name)
			return err == nil && clean == name
		}),
	)
}

// anyGame plays the referee's dice at random, with resignations and timeouts, and stops anywhere.
func anyGame(t *rapid.T, teams bool) (recorded, sheet.Options) {
	o := options("")
	o.Rules.Variant = rapid.SampledFrom(domain.Variants()).Draw(t, "variant").Key
	o.Rules.Ending = rapid.SampledFrom(domain.Endings()).Draw(t, "ending").Key
	o.Rules.Target = rapid.IntRange(1, 80).Draw(t, "target")
	called := rapid.SliceOfN(names(), 1, 5).Draw(t, "names")
	setup := domain.Setup{HostID: o.HostID, Rules: o.Rules, FirstSeat: new(rapid.IntRange(0, len(called)-1).Draw(t, "first"))}
	setup.Rules.MoveSeconds = 60
	for i := range called {
		seat := domain.Seat{Kind: domain.PlayerSeat, AccountID: fmt.Sprint("account", i)}
		if teams {
			seat.Team = rapid.SampledFrom([]string{"Red", "=Blue", ""}).Draw(t, "team")
		}
		setup.Seats = append(setup.Seats, seat)
	}

	var (
		game domain.Game
		log  []domain.Event
	)
	dice := domain.Seed{rapid.Byte().Draw(t, "seed")}.Dice(o.ID)
	try := func(command domain.Command) { // a refused move changes nothing
		events, _ := domain.Decide(game, command, cmp.Or(game.Turn.Deadline, o.Now).Add(1), dice)
		game, log = domain.Apply(game, events...), append(log, events...)
	}
	try(domain.Create{ID: o.ID, Setup: setup, Origin: domain.FromSeeks})
	moves := strings.Split("roll roll hold roll hold roll hold roll hold roll commit wait resign roll hold", " ")
	for _, move := range rapid.SliceOfN(rapid.SampledFrom(moves), 15, 120).Draw(t, "moves") {
		seat, count := game.Turn.Seat, min(game.Turn.MaxDice, 3)
		switch move {
		case "roll":
			try(domain.Roll{Seat: seat, DiceCount: count})
		case "hold":
			try(domain.Hold{Seat: seat})
		case "commit":
			try(domain.Commit{Seat: seat, DiceCount: count})
		case "wait":
			try(domain.TimeOut{})
		default:
			try(domain.Resign{Seat: rapid.IntRange(0, len(called)-1).Draw(t, "quitter")})
		}
	}
	game.Rules.Dice = domain.TableDice // so that the bell may ring
	if rapid.IntRange(0, 3).Draw(t, "bell") == 3 {
		try(domain.RingBell{})
	}
	return recorded{Game: game, Names: called, Rows: rowsOf(log)}, o
}

// withoutTimeouts gives a game as an import takes it: a timeout is a hold, or a bust if it scored nothing.
func withoutTimeouts(g recorded) recorded {
	g.Rows = slices.Clone(g.Rows)
	for i := range g.Rows {
		if row := &g.Rows[i]; row.Outcome == domain.TimedOut && row.Points > 0 {
			row.Outcome = domain.Held
		} else if row.Outcome == domain.TimedOut {
			row.Outcome, row.Rolls = domain.Bust, nil
		}
	}
	return g
}

func TestOurOwnSheetComesBackAsTheSameGame(t *testing.T) {
	for name, write := range map[string]func(io.Writer, recorded) error{"long": writeLong, "paper": writePaper} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			g, _ := anyGame(t, rapid.Bool().Draw(t, "teams"))
			if len(g.Rows) == 0 {
				t.Skip("nothing was played")
			}
			g.Names = domain.Distinct(g.Names)
			text := written(t, write, g)
			back := mustImport(t, text, options(""))
			if got, want := written(t, write, back), written(t, write, withoutTimeouts(g)); got != want && name == "long" {
				t.Fatalf("got\n%s\nwant\n%s", got, want)
			}
			if summary(back) != summary(g) || !slices.Equal(back.Game.Winners, g.Game.Winners) {
				t.Fatalf("%s came back as %s from\n%s", summary(g), summary(back), text)
			}
		}))
	}
}

func TestAWorkbookGivesWhatItsCSVDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, o := anyGame(t, false)
		if len(g.Rows) == 0 {
			t.Skip("the sheet does not carry this game")
		}
		asCSV, asWorkbook := writeLong, writeLongWorkbook
		if rapid.Bool().Draw(t, "paper") {
			asCSV, asWorkbook = writePaper, writePaperWorkbook
		}
		got, want := mustImport(t, written(t, asWorkbook, g), o), mustImport(t, written(t, asCSV, g), o)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got\n%+v\nwant\n%+v", got, want)
		}
	})
}

func TestAnExportCarriesTheWholeGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, _ := anyGame(t, rapid.Bool().Draw(t, "teams"))
		if len(g.Rows) == 0 {
			t.Skip("nothing was played")
		}
		o := options("")
		back := mustImport(t, written(t, writeExport, g), o)
		if got, want := written(t, writeExport, back), written(t, writeExport, withoutTimeouts(g)); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
		hadTimeout := slices.ContainsFunc(g.Rows, func(row domain.Row) bool { return row.Outcome == domain.TimedOut })
		if hadTimeout != (len(back.Warnings) > 0) {
			t.Fatalf("the warnings are %+v", back.Warnings)
		}
	})
}
