package wire_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

// recordedItems gives the items of the list that a released format's recording has for a path.
func recordedItems[T any](t *testing.T, file, path string) []T {
	t.Helper()
	data, err := os.ReadFile(file)
	pigtest.Check(t, err)
	var recording struct {
		Replies []struct {
			Method, Path string
			Reply        json.RawMessage
		}
	}
	pigtest.Check(t, json.Unmarshal(data, &recording))
	var list struct{ Items []T }
	for _, r := range recording.Replies {
		if r.Method == http.MethodGet && r.Path == path {
			pigtest.Check(t, json.Unmarshal(r.Reply, &list))
		}
	}
	return list.Items
}

func TestGamesSavedFromEachReleasedFormatVerify(t *testing.T) {
	files, _ := filepath.Glob("../repo/testdata/format-*.json")
	verified := map[string]bool{}
	for _, file := range files {
		for _, game := range recordedItems[api.Game](t, file, "/v1/games") {
			if !domain.Status(game.Status).Over() {
				continue
			}
			events := recordedItems[api.Event](t, file, "/v1/games/"+game.ID+"/events")
			if _, err := wire.Verify(&game, events, ""); err != nil {
				t.Errorf("%s, game %s: %v", file, game.ID, err)
			}
			verified[file] = true
		}
	}
	if len(files) == 0 || len(verified) != len(files) {
		t.Errorf("of %v, only %v have a game that is over", files, verified)
	}
}
