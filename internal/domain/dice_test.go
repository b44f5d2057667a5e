package domain_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/pig/internal/domain"
)

func TestRecordedThrows(t *testing.T) {
	lines, err := os.ReadFile("testdata/dice.jsonl")
	if err != nil || len(lines) == 0 {
		t.Fatal("no throws: ", err)
	}
	for line := range strings.Lines(string(lines)) {
		var want struct {
			Seed       string
			SeedHash   string `json:"seed_hash"`
			GameID     string `json:"game_id"`
			ClientSeed string `json:"client_seed"`
			Throw      int
			Faces      []int
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		seed, err := domain.ParseSeed(want.Seed)
		got := seed.Dice(want.GameID)(want.Throw, len(want.Faces), want.ClientSeed)
		if err != nil || seed.Hash() != want.SeedHash || !slices.Equal(got, want.Faces) {
			t.Errorf("throw %d: got %v with the hash %s (%v), want %+v", want.Throw, got, seed.Hash(), err, want)
		}
	}
}
