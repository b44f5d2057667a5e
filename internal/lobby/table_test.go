package lobby

import (
	"strings"
	"testing"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// wanting describes one seek: how long it has waited, its rating, and whom it is kept apart from.
type wanting struct {
	name    byte
	seconds int
	rating  float64
	avoids  string
}

func TestWhoIsSeatedWithWhom(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		rule    string
		rated   bool
		players int
		seeks   []wanting
		want    string
	}{
		{"the longest waiting go first", false, 2, []wanting{{'a', 9, 0, ""}, {'b', 8, 900, ""}, {'c', 1, 0, ""}}, "ab"},
		{"every table that can be made is", false, 2, []wanting{{'a', 4, 0, ""}, {'b', 3, 0, ""}, {'c', 2, 0, ""}, {'d', 1, 0, ""}}, "ab cd"},
		{"a table waits until it is full", false, 3, []wanting{{'a', 9, 0, ""}, {'b', 8, 0, ""}}, ""},
		{"an expired seek is passed over", false, 2, []wanting{{'a', 300, 0, ""}, {'b', 8, 0, ""}, {'c', 1, 0, ""}}, "bc"},
		{"one whom all avoid holds up nobody", false, 2, []wanting{{'a', 9, 0, "bc"}, {'b', 8, 0, "a"}, {'c', 1, 0, "a"}}, "bc"},
		{"nobody at a table avoids another", false, 3, []wanting{{'a', 9, 0, ""}, {'b', 8, 0, "c"}, {'c', 7, 0, "b"}, {'d', 1, 0, ""}}, "abd"},
		{"the nearest rating is taken", true, 2, []wanting{{'a', 1, 1500, ""}, {'b', 1, 1590, ""}, {'c', 0, 1480, ""}}, "ac"},
		{"the window starts at 100", true, 2, []wanting{{'a', 1, 1500, ""}, {'b', 0, 1601, ""}}, ""},
		{"and widens with waiting", true, 2, []wanting{{'a', 4, 1500, ""}, {'b', 0, 1700, ""}}, "ab"},
		{"until it takes anyone", true, 2, []wanting{{'a', 60, 900, ""}, {'b', 0, 2400, ""}}, "ab"},
	} {
		var seekers []*repo.Seeker
		for _, w := range c.seeks {
			seeker := &repo.Seeker{AccountID: string(w.name), Rating: w.rating}
			seeker.PlayerID, seeker.Terms = int64(w.name), domain.Terms{Rules: domain.Rules{Rated: c.rated}, Players: c.players}
			seeker.CreatedAt = now.Add(-time.Duration(w.seconds) * time.Second)
			seeker.ExpiresAt = seeker.CreatedAt.Add(5 * time.Minute)
			for _, other := range w.avoids {
				seeker.Avoids = append(seeker.Avoids, int64(other))
			}
			seekers = append(seekers, seeker)
		}
		tables, unmatched := seatTables(seekers, now)
		var got []string
		for _, table := range tables {
			names := ""
			for _, seeker := range table {
				names += seeker.AccountID
			}
			got = append(got, names)
		}
		if strings.Join(got, " ") != c.want || len(strings.Join(got, ""))+len(unmatched) != len(seekers) {
			t.Errorf("%s: got %q with %d left, want %q", c.rule, got, len(unmatched), c.want)
		}
	}
}
