package lobby

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/pig/internal/repo"
)

// A rated seek takes opponents within a window of ratings, which widens as it waits.
const (
	firstWindow = 100.0
	widenBy     = 50.0
	widenEvery  = 2 * time.Second
)

// seatTables groups the seeks of one pool, which come longest waiting first. It also gives those that are left.
func seatTables(seekers []*repo.Seeker, now time.Time) (tables [][]*repo.Seeker, unmatched []*repo.Seeker) {
	cannotPlay := func(seeker *repo.Seeker) bool { return seeker.IsAway || !now.Before(seeker.ExpiresAt) }
	free := slices.DeleteFunc(slices.Clone(seekers), cannotPlay)
	seated := map[*repo.Seeker]bool{}
	seat := func(table []*repo.Seeker) {
		tables = append(tables, table)
		for _, seeker := range table {
			seated[seeker] = true
		}
		free = slices.DeleteFunc(free, func(seeker *repo.Seeker) bool { return seated[seeker] })
	}

	// People come first.
	for _, first := range slices.Clone(free) {
		if seated[first] {
			continue
		}
		table := gather(first, inOrderFor(first, free, now))
		if len(table) == first.Terms.Players {
			seat(table)
		}
	}
	// Then bots, for those whose time has come, with any others who would take bots too.
	for _, first := range slices.Clone(free) {
		if seated[first] || first.BotsAt == nil || now.Before(*first.BotsAt) {
			continue
		}
		refusesBots := func(seeker *repo.Seeker) bool { return seeker.BotsAt == nil }
		seat(gather(first, slices.DeleteFunc(slices.Clone(free), refusesBots)))
	}
	return tables, slices.DeleteFunc(slices.Clone(seekers), func(seeker *repo.Seeker) bool { return seated[seeker] })
}

// inOrderFor gives the opponents that a seek would take, the best first: the
// longest waiting, or for a rated game the nearest in rating within its window.
func inOrderFor(first *repo.Seeker, others []*repo.Seeker, now time.Time) []*repo.Seeker {
	if !first.Terms.Rated {
		return others
	}
	window := firstWindow + widenBy*float64(now.Sub(first.CreatedAt)/widenEvery)
	distance := func(other *repo.Seeker) float64 { return math.Abs(other.Rating - first.Rating) }
	near := slices.DeleteFunc(slices.Clone(others), func(other *repo.Seeker) bool { return distance(other) > window })
	slices.SortStableFunc(near, func(a, b *repo.Seeker) int { return cmp.Compare(distance(a), distance(b)) })
	return near
}

// gather fills a table round its first seek, as far as it can, passing over anyone whom a block keeps from someone at it.
func gather(first *repo.Seeker, candidates []*repo.Seeker) []*repo.Seeker {
	table := []*repo.Seeker{first}
	for _, candidate := range candidates {
		if len(table) == first.Terms.Players {
			break
		}
		isKeptApart := func(seated *repo.Seeker) bool { return slices.Contains(candidate.Avoids, seated.PlayerID) }
		if candidate != first && !slices.ContainsFunc(table, isKeptApart) {
			table = append(table, candidate)
		}
	}
	return table
}
