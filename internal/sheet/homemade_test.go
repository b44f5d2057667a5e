package sheet_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

// author plays a game at a table, and writes it down in a way of their own.
type author struct {
	*rand.Rand
	game recorded
	// totals means that the cells are running totals, and plain that nothing is added to them.
	totals, plain bool
	words         vocabulary
	bust          string
}

type vocabulary struct{ round, player, points, total, gap string }

// The last is a language that the package does not know.
var vocabularies = []vocabulary{
	{"Round", "Player", "Points", "Total", "Difference"}, {"Runde", "Spieler", "Punkte", "Summe", "Abstand"},
	{"Kierros", "Pelaaja", "Pisteet", "Yhteensä", "Ero"},
}

func oneOf[T any](a *author, choices ...T) T { return choices[a.IntN(len(choices))] }

func (a *author) sometimes() bool { return !a.plain && a.IntN(4) == 0 }

// play throws fair dice for players who each hold at some total, and may stop before the end.
func (a *author) play(t *testing.T) {
	o := options("")
	o.Rules.Dice, o.Rules.Target = domain.TableDice, oneOf(a, 50, 100, 100, 100, 150)
	o.Rules.Variant, o.Rules.Ending = oneOf(a, domain.Variants()...).Key, oneOf(a, domain.Endings()...).Key
	variant, _ := domain.VariantNamed(o.Rules.Variant)
	setup := domain.Setup{HostID: o.HostID, Rules: o.Rules}
	for _, i := range a.Perm(6)[:2+a.IntN(3)] {
		name := []string{"Mia", "Leo Park", "Zoë", "Аня", "Mum", "小明"}[i]
		setup.Seats = append(setup.Seats, domain.Seat{Kind: domain.LocalSeat, AccountID: o.HostID, Name: name})
	}
	log, err := domain.Decide(domain.Game{}, domain.Create{ID: o.ID, Setup: setup}, o.Now, nil)
	check(t, err)
	game := domain.Apply(domain.Game{}, log...)
	for turns := oneOf(a, 500, 500, len(setup.Seats)+a.IntN(12)); turns > 0 && game.Status == domain.Playing; turns-- {
		turn := domain.WholeTurn{Seat: game.Turn.Seat}
		for points, holdAt := 0, 5+a.IntN(25); points < holdAt; {
			faces := make([]int, max(variant.MinDice, min(variant.MaxDice, 2+a.IntN(5))))
			for i := range faces {
				faces[i] = 1 + a.IntN(domain.Faces)
			}
			throw := variant.Score(faces)
			turn.Rolls, points = append(turn.Rolls, faces), points+throw.Points
			if throw.Loss != "" || variant.OneRoll {
				break
			}
		}
		events, err := domain.Decide(game, turn, o.Now, nil)
		check(t, err)
		game, log = domain.Apply(game, events...), append(log, events...)
	}
	a.game = gameOf(log)
}

// rises counts how often a player's running total goes up from an earlier one.
func (a *author) rises() (count int) {
	for _, row := range a.game.Rows {
		if row.Points > 0 && row.Score > row.Points {
			count++
		}
	}
	return count
}

func (a *author) cell(row domain.Row) string {
	text := strconv.Itoa(row.Points)
	switch {
	case row.Outcome == domain.Wiped:
		return "wiped"
	case a.totals && (row.Points > 0 || a.bust == "0" && a.game.Game.Rules.Variant == "two_dice"):
		text = strconv.Itoa(row.Score)
	case row.Points == 0:
		text = a.bust
	}
	if !a.plain && a.IntN(20) == 0 {
		text += oneOf(a, "*", " (so close)", "!")
	}
	return text
}

// paper gives a row for each round, with the helper columns and the row of totals that people add.
func (a *author) paper(withHelpers bool) [][]string {
	names, game := a.game.Names, &a.game.Game
	beside, gap := withHelpers && !a.totals && a.sometimes(), withHelpers && !a.totals && len(names) == 2 && a.sometimes()
	header, footer := []string{a.words.round}, []string{a.words.total}
	for seat, name := range names {
		header, footer = append(header, name), append(footer, strconv.Itoa(game.Score(seat)))
		if beside {
			header, footer = append(header, vocabularies[a.IntN(2)].total), append(footer, "")
		}
	}
	rows := [][]string{header}
	for round := range slices.Chunk(a.game.Rows, len(names)) {
		cells := []string{strconv.Itoa(len(rows))}
		for _, row := range round {
			cells = append(cells, a.cell(row))
			if beside {
				cells = append(cells, strconv.Itoa(row.Score))
			}
		}
		cells = append(cells, make([]string, len(header)-len(cells))...)
		if gap && len(round) == 2 {
			cells = append(cells, strconv.Itoa(max(round[0].Points-round[1].Points, round[1].Points-round[0].Points)))
		}
		rows = append(rows, cells)
	}
	if gap { // zeros alone would not tell it from a player
		hasSign := slices.ContainsFunc(rows[1:], func(r []string) bool {
			return len(r) > len(header) && r[len(header)] != "0" && !slices.Contains(r, a.bust) && !slices.Contains(r, "wiped")
		})
		rows[0] = append(header, map[bool]string{true: a.words.gap, false: "Difference"}[hasSign && !strings.Contains(fmt.Sprint(rows), a.bust+" (") && a.bust == "0"])
	}
	if withHelpers && a.sometimes() {
		slices.Reverse(rows[1:])
	}
	if a.sometimes() && (a.words == vocabularies[0] || a.words == vocabularies[1]) {
		rows = append(rows, footer)
	}
	return rows
}

func (a *author) across() [][]string {
	paper := a.paper(false)
	rows := make([][]string, len(paper[0]))
	for i, cells := range paper {
		for at, cell := range cells {
			if at == 0 && i > 0 && cell != a.words.total {
				cell = a.words.round + " " + cell
			}
			rows[at] = append(rows[at], cell)
		}
	}
	rows[0][0] = a.words.player
	return rows
}

func (a *author) long() [][]string {
	rows := [][]string{{a.words.round, a.words.player, a.words.points}}
	for _, row := range a.game.Rows {
		rows = append(rows, []string{strconv.Itoa(row.Round), a.game.Names[row.Seat], a.cell(row)})
	}
	switch {
	case a.sometimes():
		slices.SortStableFunc(rows[1:], func(x, y []string) int { return slices.Index(a.game.Names, x[1]) - slices.Index(a.game.Names, y[1]) })
	case a.sometimes() && len(a.game.Rows) > len(a.game.Names):
		slices.Reverse(rows[1:])
	case a.IntN(2) == 0:
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}

// write gives the sheet, and the options that it needs.
func (a *author) write() (string, sheet.Options) {
	a.words, a.bust = vocabularies[0], oneOf(a, "0", "0", "X", "-", "bust")
	if !a.plain {
		a.words = oneOf(a, vocabularies...)
	}
	layouts := []func() [][]string{func() [][]string { return a.paper(true) }, a.across}
	if len(a.game.Rows) >= len(a.game.Names) { // or it would not name them all
		layouts = append(layouts, a.long)
	}
	rows := oneOf(a, layouts...)()
	o := options("")
	o.Rules = a.game.Game.Rules
	if a.sometimes() {
		rows = slices.Insert(rows, 0, []string{"Target", strconv.Itoa(o.Rules.Target)})
		o.Rules.Target = 100
	}
	if a.sometimes() {
		rows = slices.Insert(rows, 0, []string{"Friday club"}, nil)
	}
	if a.sometimes() {
		rows = append(rows, nil, []string{"Good game"})
	}
	separator := oneOf(a, ",", ";", "\t")
	var text strings.Builder
	for _, cells := range rows {
		text.WriteString(strings.Join(cells, separator) + "\n")
	}
	return text.String(), o
}

// story has all of a game that a sheet must bring back.
func story(g recorded) string {
	rules := g.Game.Rules
	text := fmt.Sprint(summary(g), rules.Variant, rules.Target, rules.Ending)
	for _, row := range g.Rows {
		text += fmt.Sprint(" ", g.Names[row.Seat], row.Score)
	}
	return text
}

func TestNoHomemadeSheetIsStoredWrong(t *testing.T) {
	t.Parallel()
	games, finishedPlain, asked := 10_000, 0, 0
	if testing.Short() {
		games /= 10
	}
	for seed := range games {
		a := &author{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
		a.play(t)
		want := story(a.game)
		isMeant := func(g recorded) bool { return story(g) == want }
		for _, a.totals = range []bool{false, true} {
			if a.totals && a.rises() < 3 {
				continue
			}
			a.plain = a.IntN(3) == 0
			text, o := a.write()
			got, queries, err := offered(t, fileOf(text), o)
			if err != nil || !slices.ContainsFunc(got, isMeant) {
				t.Fatalf("seed %d, %s:\n%s\ngave %s, want %s", seed, o.Rules.Variant, text, verdict(t, text, o.Rules.Variant), want)
			}
			if a.plain && !a.totals && a.game.Game.Status.Over() {
				finishedPlain, asked = finishedPlain+1, asked+min(1, len(queries))
			}
		}
		download := written(t, oneOf(a, []func(io.Writer, recorded) error{writeLong, writePaper, writeExport}...), a.game)
		if !isMeant(mustImport(t, download, options(""))) {
			t.Fatalf("seed %d: our own sheet gave another game:\n%s", seed, download)
		}
	}
	t.Logf("%d of %d finished, plain sheets were asked about", asked, finishedPlain)
	if !testing.Short() && 50*asked >= finishedPlain {
		t.Error("that is 2% or more")
	}
}
