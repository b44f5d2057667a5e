package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
)

func TestACorrectionDoesNotCountAGameAgain(t *testing.T) {
	m := New("test")
	game := new(domain.Game)
	game.Rules.Variant = "pig"
	m.Games.Stored(game, []domain.Event{{Type: domain.GameFinished}})
	m.Games.Stored(game, []domain.Event{{Type: domain.Corrected}, {Type: domain.Undone}, {Type: domain.GameFinished}})

	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	names := []string{"pig_games_finished_total", "pig_game_length_turns_count", "pig_game_duration_seconds_count"}
	for _, name := range names {
		if want := name + `{variant="pig"} 1` + "\n"; !strings.Contains(page.Body.String(), want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
}
