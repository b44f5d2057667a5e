package test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

const operatorKey = "the-operator's-key"

func TestABanOnOneInstanceHoldsOnTheOther(t *testing.T) {
	c := serve(t, 2, pigtest.PostgresURL(t), "PIG_OPERATOR_KEY="+operatorKey)
	troll := pigtest.NewPlayer(t, c[1].URL, "Troll")
	game := troll.Launch(endless)
	troll.Play(game.ID, "roll", "").Want(http.StatusOK)
	feed := troll.Follow("")

	pigtest.NewClient(t, c[0].URL, operatorKey).Do("PATCH", "/v1/operator/players/"+troll.ID, `{"banned":true}`).Want(http.StatusOK)
	troll.Play(game.ID, "roll", "").Refused(http.StatusForbidden, "banned")
	c.awaitMetric(t, "pig_open_streams", 0)
	feed.Close()
}

func TestTheWordListIsReadAsPeopleSaveIt(t *testing.T) {
	write := func(data string) string {
		file := filepath.Join(t.TempDir(), "words.txt")
		pigtest.Check(t, os.WriteFile(file, []byte(data), 0o600))
		return file
	}
	for _, data := range []string{"\ufeffné\r\n", "\xff\xfen\x00\xe9\x00"} {
		c := serve(t, 1, pigtest.SQLiteFile(t), "PIG_NAME_BLOCKLIST="+write(data))
		pigtest.NewClient(t, c[0].URL, "").Post("/v1/players", `{"name":"NÉ"}`).Refused(http.StatusUnprocessableEntity, "name_refused")
	}
	for file, want := range map[string]string{write("n\xe9"): "is not UTF-8", "missing.txt": "missing.txt"} {
		if output, code := pigtest.Run(t, "serve", "--addr", "127.0.0.1:0", "--name-blocklist", file); code == 0 || !strings.Contains(output, want) {
			t.Errorf("exit %d: %s", code, output)
		}
	}
}
