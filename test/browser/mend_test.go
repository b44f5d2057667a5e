//go:build browser

package browser_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// wantServersSheet compares each cell of the sheet on the screen with the server's sheet, and gives that.
func (b *tab) wantServersSheet() []api.SheetRow {
	b.t.Helper()
	rows := pigtest.Read[api.Sheet](b.server.Get("/v1/games/" + b.gameID() + "/sheet")).Rows
	marks, scores := map[string][]string{}, map[string]int{}
	for i, row := range rows {
		mark := map[string]string{"held": "+%d", "timed_out": "late +%d", "bust": "bust", "wiped": "wiped", "resigned": "out"}[row.Outcome]
		// The page shows a seat that the clock puts out beside the turn that did it, though the next round may have begun.
		if row.Outcome == "resigned" && i > 0 && rows[i-1].Outcome == "timed_out" && rows[i-1].Seat == row.Seat {
			row.Round = rows[i-1].Round
		}
		cell := fmt.Sprint(row.Round, " ", row.Seat)
		marks[cell] = append(marks[cell], strings.Replace(mark, "%d", fmt.Sprint(row.Points), 1))
		scores[cell] = row.Score
	}
	want := map[string]string{}
	for cell := range marks {
		want[cell] = fmt.Sprint(strings.Join(marks[cell], ", "), " ", scores[cell])
	}
	got := eval[map[string]string](b, `Object.fromEntries([...document.querySelectorAll(".sheet td:has(b)")].map((td) =>
		[td.parentElement.cells[0].innerText + " " + (td.cellIndex - 1), td.textContent.trim().replace(/\s+/g, " ")]))`)
	if fmt.Sprint(got) != fmt.Sprint(want) {
		b.t.Errorf("by round and seat, the sheet on the screen is\n%v, and the server's is\n%v", got, want)
	}
	return rows
}

// The moves are drawn blindly, and many are refused. Those that are not make every kind of row.
func TestTheSheetOnScreenIsTheServersInRandomGames(t *testing.T) {
	server := serve(t)
	b := open(t, server, desktop, "/#/more")
	b.expectOvertakenReview()
	random := rand.New(rand.NewPCG(5, 6))
	outcomes := map[string]bool{}
	for n := range 8 {
		host := pigtest.NewPlayer(t, server.URL, "Host")
		seats := `[{"name": "Alice"}, {"name": "Ben"}, {"name": "Cara"}, {"name": "Dev"}]`
		if n%3 == 0 {
			seats = `[{"name": "Alice", "team": "Kırmızı"}, {"name": "Ben"}, {"name": "Cara", "team": "KIRMIZI"}, {"name": "Dev"}]`
		}
		game := host.Launch(fmt.Sprintf(`{"rules": {"dice": "table", "target": 60, "variant": %q, "ending": %q}, "seats": %s, "first_seat": %d}`,
			[]string{"pig", "two_dice", "big_pig", "hog"}[n%4], []string{"first_to_target", "last_turn_for_everyone", "finish_round"}[n%3], seats, n%4))
		b.visit("/game/" + game.ID)
		for range 60 {
			face, seat := func() int { return 1 + random.IntN(6) }, random.IntN(4)
			faces := fmt.Sprint(face())
			if n%4 > 0 {
				faces += fmt.Sprint(",", face())
			}
			action, body := "roll", `{"faces": [`+faces+`]}`
			switch luck := random.IntN(40); {
			case luck < 6:
				action, body = "hold", ""
			case luck < 15:
				action, body = "turns", fmt.Sprintf(`{"points": %d}`, random.IntN(20))
			case luck < 17:
				action, body = "turns", `{"wiped": true}`
			case luck < 21:
				action, body = "undo", ""
			case luck < 26:
				action, body = "corrections", fmt.Sprintf(`{"round": %d, "seat": %d, "points": %d, "drop_later": true}`, 1+random.IntN(3), seat, random.IntN(40))
			case luck < 28:
				action, body = "resign", fmt.Sprintf(`{"seat": %d}`, seat)
			}
			host.Play(game.ID, action, body)
		}
		// A watcher does not ask for the game after each move, so it has caught up once it shows the last event.
		b.see(fmt.Sprintf(`[data-version="%d"]`, host.Game(game.ID).Version), "")
		for _, row := range b.wantServersSheet() {
			outcomes[row.Outcome] = true
		}
	}
	if len(outcomes) != 4 {
		t.Errorf("the games had only the outcomes %v", outcomes)
	}
}

func TestAGameIsCorrectedRenamedStoppedAndDeleted(t *testing.T) {
	server := serve(t)
	b, host := openAs(t, server, upright, "Host")
	game := host.Launch(fmt.Sprintf(`{"rules": {"dice": "table", "target": 50},
		"seats": [{"name": "Alice"}, {"name": "Bne"}, {"name": %q}, {"name": %q}]}`, longName, longWord))
	for _, points := range []int{12, 8, 0, 15, 20, 9} {
		host.Play(game.ID, "turns", fmt.Sprintf(`{"points": %d}`, points)).Want(http.StatusOK)
	}
	b.visit("/game/" + game.ID)
	class := open(t, server, projector, "/#/watch/"+game.ID)
	b.expectFailed("422")
	b.see(".sheet", "")
	if b.has(".newest.wide") {
		t.Error("a sheet of four does not fit a phone")
	}

	b.tap("Correct round 1 of Alice")
	b.fill("[name=corrected-points]", "1"+kb.Enter)
	b.see("dialog .trouble", "cannot make 1")
	b.audit("a correction")
	b.fill("[name=corrected-points]", "21"+kb.Enter)
	b.see(".sheet tbody", "1 +21 21 +8 8 bust 0 +15 15 2 +20 41")
	class.see(".news", "Corrected: Alice in round 1, from 12 to 21.")
	b.tap("Correct round 1 of Alice")
	b.fill("[name=corrected-points]", "30"+kb.Enter)
	b.see("#question", "The game would then have ended before Bne played in round 2. Drop the turns from there on?")
	b.expectOvertakenReview()
	b.tap("Drop them")
	class.see(".finale h1", "Alice wins!")
	b.tap("Undo")
	b.see(".sheet tbody", "2 +20 41 +9 17")

	b.tap("Players and more", "Rename Bne")
	b.fill("[name=seat-name]", "Ben"+kb.Enter)
	class.see(".board", "Ben")
	b.see(".sheet thead", "Ben")
	b.audit("a sheet of four")
	b.tap("Ring the bell", "Ring it")
	class.see(".finale", "Alice wins! The bell rang. 41 points in 2 rounds.")
	b.settle()
	b.wantServersSheet()

	b.expectFailed("404")
	class.expectFailed("404")
	b.tap("Delete the game", "Delete it")
	b.see("main", "None yet")
	class.see("h1", "This game cannot be shown")
}

func TestAReviewThatAnUndoOvertakesComesWithTheNextEnd(t *testing.T) {
	server := serve(t)
	host := pigtest.NewPlayer(t, server.URL, "Host")
	game := host.Launch(`{"rules": {"dice": "table", "target": 20}, "seats": [{"name": "Alice"}, {"name": "Ben"}]}`)
	host.Play(game.ID, "turns", `{"points": 20}`).Want(http.StatusOK)

	// The proxy lets an undo in ahead of the first request for the review, and holds back the news of it.
	undoOnce := sync.OnceFunc(func() { host.Play(game.ID, "undo", "") })
	holding, letNewsThrough := context.WithCancel(t.Context())
	defer letNewsThrough()
	overtake := func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/review"):
			undoOnce()
		case strings.HasSuffix(r.URL.Path, "/events") && r.URL.Query().Get("after") != "0":
			<-holding.Done()
		}
		forward.ServeHTTP(w, r)
	}

	b := openThrough(t, server, overtake, phone, "/#/more")
	b.expectOvertakenReview()
	b.visit("/game/" + game.ID)
	b.see(".review", "This game is not over.")
	letNewsThrough()
	b.see(".tray h1", "Alice’s turn")
	host.Play(game.ID, "turns", `{"points": 21}`).Want(http.StatusOK)
	b.see(".review", "Costliest decisions")
}
