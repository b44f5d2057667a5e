package browser_test

import "testing"

func TestTheFirstLoadIsUnder100KiB(t *testing.T) {
	b := open(t, serve(t), phone, "/")
	b.tap("Start game")
	b.see(".tray", "")
	eval[bool](b, `document.fonts.ready.then(() => true)`)
	total := b.received.Load()
	t.Logf("from an empty cache to the dice: %.1f KiB", float64(total)/1024)
	if total >= 100<<10 || total < 16<<10 {
		t.Errorf("the first load is %d bytes, want under 100 KiB and more than the font alone", total)
	}
}

// The browser can reach no other host, and its tab fails the test if it tries.
func TestARequestCanBeTriedInTheDocsOffline(t *testing.T) {
	b := open(t, serve(t), desktop, "/docs")
	b.see("#operations-players-createPlayer", "Make a player")
	b.tap("POST\n/v1/players\n")
	b.see("textarea[aria-label]", "")
	b.tap("Execute")
	b.see(".live-responses-table .response-col_status", "201")
	b.see(".live-responses-table", `"token": "pig_`)
	b.tap("POST\n/v1/games\n")
	b.see("#operations-games-createGame .microlight", "seats")
	b.audit("the docs")
}
