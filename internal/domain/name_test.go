package domain_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/pig/internal/domain"
)

func TestWhichNamesAreTheSame(t *testing.T) {
	groups := [][]string{
		{"D'Arcy", "D’Arcy", "d‘arcy", "DʼARCY"},
		{"Zoë", "Zoe\u0308", "ZOË", "Zo\u200be\u0308", "Zoe\u200d\u0308"},
		{"Zoe"},
		{"Mary Ann", "Mary\u00a0Ann", "Mary  Ann", "Mary \u200bAnn", "Ｍary Ann"},
		{"Mary-Ann", "Mary–Ann", "Mary\u2011Ann"},
		{"Kırmızı", "KIRMIZI"},
		{"Sam B", "Sam B."},
	}
	seen := map[string]int{}
	for i, group := range groups {
		for _, name := range group {
			if domain.NameKey(name) != domain.NameKey(group[0]) {
				t.Errorf("%q is not %q", name, group[0])
			}
		}
		seen[domain.NameKey(group[0])] = i
	}
	if len(seen) != len(groups) {
		t.Errorf("different names are taken for one: %v", seen)
	}
}

func TestRepeatedNamesAreNumbered(t *testing.T) {
	long := strings.Repeat("é", domain.MaxNameLength)
	got := domain.Distinct([]string{"Sam", "", "sam", "Sam (2)", "", long, long, "SAM"})
	want := []string{"Sam", "", "sam (3)", "Sam (2)", "", long, strings.Repeat("é", 60) + " (2)", "SAM (4)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// A rule on names that grows stricter must not change or fail a game that was legal when it was launched.
func TestAGameFromALogKeepsItsNamesAndItsSides(t *testing.T) {
	setup := domain.Setup{HostID: host, Rules: domain.DefaultRules(), FirstSeat: new(0), Seats: []domain.Seat{
		{Kind: domain.LocalSeat, Name: "D'Arcy", Team: "Zoë"}, {Kind: domain.LocalSeat, Name: "D’Arcy", Team: "Zoe\u0308"},
		{Kind: domain.LocalSeat, Name: domain.DeletedName, Team: "ZOË"},
	}}
	create := func(origin domain.Origin) ([]domain.Event, error) {
		return domain.Decide(domain.Game{}, domain.Create{ID: "game", Setup: setup, Origin: origin}, time.Now(), nil)
	}
	if _, err := create(domain.FromRequest); err == nil || !strings.Contains(err.Error(), "And 1 more") {
		t.Errorf("a request got %v, and should have two faults", err)
	}
	log, err := create(domain.FromLog)
	if err != nil {
		t.Fatal(err)
	}
	game, err := domain.Audit(log, nil, func(int, *domain.Event) error { return nil })
	if err != nil || !slices.Equal(domain.SideNumbers(game.Seats), []int{0, 1, 0}) {
		t.Errorf("the audit gives the sides %v: %v", domain.SideNumbers(game.Seats), err)
	}

	setup.Seats[1].Name = "Ben"
	log, err = create(domain.FromSheet)
	if err != nil || len(domain.Apply(domain.Game{}, log...).Sides) != 1 {
		t.Errorf("a new game should have one team: %v", err)
	}
}
