package live

import (
	"context"
	"slices"
	"testing"
)

func TestARecheckWakesOnlyTheWatchersOfWhatChangedOrWent(t *testing.T) {
	var set watchers
	versions, queries := map[string]int{"idle": 3, "played": 3, "deleted": 3}, 0
	watches := map[string]*Watch{}
	for id := range versions {
		watches[id] = set.add(id, newWatch())
	}
	recheck := func(wantWoken ...string) {
		t.Helper()
		err := set.recheck(t.Context(), func(context.Context, []string) (map[string]int, error) {
			queries++
			return versions, nil
		}, gameChanged)
		var woken []string
		for id, watch := range watches {
			if len(watch.Changed) > 0 {
				<-watch.Changed
				woken = append(woken, id)
			}
		}
		slices.Sort(woken)
		if err != nil || !slices.Equal(woken, wantWoken) {
			t.Fatalf("woke %v, not %v: %v", woken, wantWoken, err)
		}
	}
	recheck("deleted", "idle", "played") // any of them may have changed since its watcher read it
	recheck()
	versions["played"]++
	delete(versions, "deleted")
	recheck("deleted", "played")
	recheck()

	for _, watch := range watches {
		watch.Stop()
	}
	recheck()
	if queries != 4 || len(set.byID) != 0 {
		t.Errorf("%d queries were made, and %d ids are left", queries, len(set.byID))
	}
}
