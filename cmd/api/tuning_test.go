package main

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// Streams and webhooks use encoding/json, and an event must read the same in a reply.
func TestQuickRepliesAreWhatTheStandardLibraryWrites(t *testing.T) {
	const awkward = "<b>\"Zoë\" & 🐷\\\u2028\x01\xff</b>"
	at := time.Date(2026, 3, 14, 15, 9, 26, 530e6, time.UTC)
	for _, reply := range []any{
		api.MoveResult{
			Game:   api.Game{Seats: []api.Seat{{Name: awkward, Team: new("")}}, Turn: &api.Turn{Deadline: &at}, Winners: []int{}},
			Events: []api.Event{{At: at, Seat: new(0), Faces: []int{1}, Scores: []int{}, ClientSeed: new(awkward)}},
		},
		api.GetAdvice200JSONResponse{WinProbability: 1e-9, ExpectedTurns: new(1.0 / 3), Choices: []api.Choice{{WinProbability: 1}}},
		api.GetSummary200JSONResponse{Variants: map[string]api.StatusCounts{"pig": {}, "hog": {Playing: 1}, "big_pig": {}}},
	} {
		var got, want strings.Builder
		pigtest.Check(t, quickReplies{}.MarshalWrite(&got, reply))
		if pigtest.Check(t, json.NewEncoder(&want).Encode(reply)); got.String() != want.String() {
			t.Errorf("got  %swant %s", &got, &want)
		}
	}
}
