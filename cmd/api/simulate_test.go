package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"example.com/pig/internal/strategy/tournament"
)

func runSimulate(t *testing.T, args string) (string, error) {
	t.Helper()
	var command simulateCmd
	if _, err := kong.Must(&command).Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	var out, progress strings.Builder
	err := command.Run(t.Context(), console{out: &out, err: &progress})
	if progress.Len() > 0 {
		t.Errorf("progress went to something that is no terminal: %q", progress.String())
	}
	return out.String(), err
}

func TestSimulatePrintsATable(t *testing.T) {
	out, err := runSimulate(t, "optimal hold_at_20:25 --games 50 --target 30 --seed 0")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"pig to 30, first_to_target, 50 games a match, seed 0", "95% interval", "optimal", "hold_at_20:25"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestSimulateJSONCarriesTheSeedThatRepeatsIt(t *testing.T) {
	const args = "--games 40 --variant hog --target 30 --json"
	first, err := runSimulate(t, args)
	if err != nil {
		t.Fatal(err)
	}
	var result struct {
		Seed    json.Number
		Matches []tournament.Match
	}
	if err := json.Unmarshal([]byte(first), &result); err != nil || len(result.Matches) != 3 {
		t.Fatalf("want a match for each pair of the three strategies: %v\n%s", err, first)
	}
	if again, err := runSimulate(t, args+" --seed "+result.Seed.String()); err != nil || again != first {
		t.Errorf("%v: first\n%s\nthen\n%s", err, first, again)
	}
}

func TestSimulateRefusesAnUnknownStrategy(t *testing.T) {
	if _, err := runSimulate(t, "optimal lucky"); err == nil || !strings.Contains(err.Error(), "keep_pace") {
		t.Errorf("got %v, want the list of strategies", err)
	}
}
