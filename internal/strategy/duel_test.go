package strategy

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"testing"

	"example.com/pig/internal/domain"
)

func TestAdviceMatchesTheVectors(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("testdata/optimal.jsonl")
	if err != nil || len(file) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	s := running(t)
	for line := range bytes.Lines(file) {
		var want struct {
			Variant, Ending string
			Target          int
			Scores          []int
			TurnTotal       int `json:"turn_total"`
			Action          domain.Action
			DiceCount       int     `json:"dice_count"`
			WinProbability  float64 `json:"win_probability"`
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		got := advise(t, s, Query{want.Variant, want.Ending, want.Target, want.Scores, want.TurnTotal})
		if got.Action != want.Action || got.DiceCount != want.DiceCount || !got.Exact || !near(got.WinProbability, want.WinProbability, 1e-8) {
			t.Errorf("%s got %s of %d dice, %.9f", line, got.Action, got.DiceCount, got.WinProbability)
		}
	}
}

func TestTheBestMoveIsNoThreshold(t *testing.T) {
	t.Parallel()
	s := running(t)
	for total, want := range map[int]domain.Action{21: domain.ActionRoll, 22: domain.ActionHold, 27: domain.ActionRoll} {
		if got := advise(t, s, Query{"pig", "first_to_target", 100, []int{41, 49}, total}); got.Action != want {
			t.Errorf("at 41 to 49 with %d: %s, want %s", total, got.Action, want)
		}
	}
}

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }
