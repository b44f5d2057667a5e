//go:build browser

package browser_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

func TestAGameOfADayShowsThatDayInNewYork(t *testing.T) {
	b, host := openAs(t, serve(t), phone, "Host")
	command(b, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/New_York"})
	sheet := "date,player,points\n2026-03-01,Alice,100\n"
	host.Post("/v1/imports", sheet, "Content-Type", "text/csv").Want(http.StatusCreated)
	b.visit("/games")
	b.see(".games", "Mar 1, 2026")
}
