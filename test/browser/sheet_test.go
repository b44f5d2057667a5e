package browser_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/pig/internal/pigtest"
)

func TestKeepingScoreWithUndo(t *testing.T) {
	server := serve(t)
	b := open(t, server, phone, "/")
	b.setUp("Keep score", 20, "Alice", "Ben")
	b.tap("Last turn for everyone", "Start game", "Rolled 4", "Rolled 6", "Rolled 2", "Undo", "Rolled 3", "Hold")
	b.see(".sheet tbody", "1 +13 13")
	class := open(t, server, projector, "/#/watch/"+b.gameID())

	// A bust is on show for a moment only, so the page itself keeps what it showed.
	eval[bool](b, `new MutationObserver(() => (window.bust ??= document.querySelector(".tray.bust .stake")?.innerText))
		.observe(document.body, {attributes: true, subtree: true}), true`)
	b.tap("Rolled 5", "Rolled 1")
	b.see(".sheet tbody", "1 +13 13 bust 0")
	if got := eval[string](b, `String(window.bust).replace(/\s+/g, " ")`); got != "Bust! Ben loses 5 points." {
		t.Errorf("the bust read %q", got)
	}

	score := func(points string) {
		b.settle()
		b.fill("[name=points]", points)
		b.tap("Score")
	}
	b.audit("score keeping")
	score("9")
	b.see(".banner", "Last turn! The score to beat is 22. A tie is not enough.")
	score("25")
	b.see(".finale h1", "Ben wins!")
	class.see(".finale h1", "Ben wins!")

	b.tap("Undo")
	class.see(".tray h1", "Ben’s turn")
	score("22")
	b.see(".finale", "Alice wins! 22 points in 2 rounds. Ben had 22 too, but a tie goes to whoever got there first.")
	class.see(".finale h1", "Alice wins!")
	b.see(".sheet tbody", "1 +13 13 bust 0 2 +9 22 +22 22")
	b.settle()
}

func TestASheetIsImportedPlayedOnAndDownloaded(t *testing.T) {
	b := open(t, serve(t), darkPhone, "/#/import")
	choose := func(sheet string) {
		file := filepath.Join(t.TempDir(), "sheet.csv")
		pigtest.Check(t, os.WriteFile(file, []byte(sheet), 0o600))
		b.do(chromedp.SetUploadFiles("[type=file]", []string{file}))
	}
	b.expectFailed("422")
	choose("Round,Alice,Ben\n1,13,1\n")
	b.tap("Import")
	b.see(".trouble", "Row 2, Ben")
	b.audit("the import")

	choose("Round,Alice,Ben\n1,13,0\n2,8,\n")
	b.tap("Check it")
	b.see(".good", "Alice 21 and Ben 0")
	b.tap("Import", "Rolled 6", "Hold")
	b.see(".sheet tbody", "1 +13 13 bust 0 2 +8 21 +6 6")

	first := b.gameID()
	downloaded := eval[string](b, `fetch(document.querySelector("[download]").href).then((reply) => reply.text())`)
	b.tap("Import")
	choose(downloaded)
	b.tap("Import")
	if again := b.settle(); again.ID == first || b.text(".score") != "21 6" {
		t.Errorf("the downloaded sheet came back as the game %s, with the scores %s:\n%s", again.ID, b.text(".score"), downloaded)
	}
}

func TestANameMadeOfHTMLStaysText(t *testing.T) {
	const name = `<img src=x onerror=alert(1)><i>"&amp;</i>`
	b := open(t, serve(t), phone, "/")
	shownAsText := func(selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			b.see(selector, name)
		}
		if b.has(`i, img[src="x"]`) {
			t.Fatal("the name became markup")
		}
	}
	b.setUp("Keep score", 5, name, "Ben")
	b.tap("Start game", "Rolled 6", "Resign")
	shownAsText(".board", ".tray h1", ".sheet", "#question", "title")
	b.tap("Keep playing", "Hold")
	shownAsText(".finale h1", ".graph", ".figures", "#spoken")
	b.audit("a long name")
	b.tap("Standings")
	shownAsText(".games", ".figures")
}
