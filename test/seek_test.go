package test

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// wishes are the pools of the test. Their clocks are long enough for no game to end.
var wishes = []string{
	`{"rules":{"move_seconds":3600}}`,
	`{"rules":{"move_seconds":3600,"rated":true}}`,
	`{"rules":{"move_seconds":3600,"target":50}}`,
	`{"rules":{"move_seconds":3600},"players":3}`,
	`{"rules":{"move_seconds":3600},"players":6}`,
}

// seeker is one account's seek, as its replies describe it.
type seeker struct {
	*phone
	wish string
	seek api.Seek
	// cancelled is set by a 200 to its DELETE, and tooLate by a 409.
	cancelled, tooLate bool
}

func (s *seeker) cancel() error {
	a, err := s.send(http.MethodDelete, "/v1/seeks/"+s.seek.ID, "")
	if err != nil {
		return err
	}
	if a.Problem().Code == "game_started" {
		s.tooLate = true
		return nil
	}
	s.cancelled = true
	return a.decode(&s.seek)
}

func TestAThousandSeeksSeatNobodyTwiceAndLeaveNoTableUnmade(t *testing.T) {
	const crowd = 1000
	c := serve(t, 2, pigtest.PostgresURL(t))
	all, seekers := newPhones(t, c), make([]*seeker, crowd)
	for i := range seekers {
		seekers[i] = &seeker{phone: all.signUp(), wish: wishes[i%len(wishes)]}
	}

	var acknowledged atomic.Int64
	clients := newCrew(t)
	for i, s := range seekers {
		clients.run(func() error {
			a, err := s.call(http.MethodPost, "/v1/seeks", s.wish, &s.seek)
			acknowledged.Add(1)
			if a.tries > 1 {
				all.retried.Add(1)
			}
			if err != nil || i%3 != 0 {
				return err
			}
			// Some cancel at once, some a little later, and some only when they have heard of their game or tired of waiting.
			wait := []int{0, 1, 3}[i/3%3]
			if _, err := s.call(http.MethodGet, fmt.Sprintf("/v1/seeks/%s?wait=%d", s.seek.ID, wait), "", &s.seek); err != nil {
				return err
			}
			return s.cancel()
		})
	}
	// The instance stays dead, so the other must match what it had stored.
	clients.until("the seeks are under way", func() bool { return acknowledged.Load() >= crowd/10 })
	c[1].Kill()
	clients.wait()

	pigtest.Eventually(t, "no pool has enough seeks waiting for a table", func() bool {
		// A match that is made during the pass may include a seek that has been read already.
		waiting, hasChanged := map[string]int{}, false
		for _, s := range seekers {
			if s.seek.Status == "waiting" {
				s.seek = pigtest.Read[api.Seek](s.account().Get("/v1/seeks/" + s.seek.ID))
				hasChanged = hasChanged || s.seek.Status != "waiting"
			}
			if s.seek.Status == "waiting" {
				waiting[s.wish]++
			}
		}
		return !hasChanged && !slices.ContainsFunc(seekers, func(s *seeker) bool { return waiting[s.wish] >= s.seek.Players })
	})

	tables, cancelled, tooLate := map[string][]*seeker{}, 0, 0
	for _, s := range seekers {
		pigtest.Check(t, s.checkGames())
		if s.seek.GameID != nil {
			tables[*s.seek.GameID] = append(tables[*s.seek.GameID], s)
		}
		if s.cancelled {
			cancelled++
		}
		if s.tooLate {
			tooLate++
		}
	}
	for id, table := range tables {
		wantsOther := func(s *seeker) bool { return s.wish != table[0].wish }
		if len(table) != table[0].seek.Players || slices.ContainsFunc(table, wantsOther) {
			t.Errorf("game %s answers %d seeks, which should all be %s", id, len(table), table[0].wish)
		}
	}
	c.verify(t, len(tables))
	t.Logf("%d games; %d seeks cancelled, %d too late to cancel, %d retried", len(tables), cancelled, tooLate, all.retried.Load())
	if cancelled == 0 || tooLate == 0 || all.retried.Load() == 0 {
		t.Error("no cancellation won, none lost or no seek met the dead instance, so the test has shown little")
	}
}

// checkGames checks that the account sits in its seek's game and no other, and that a cancellation was told the truth.
func (s *seeker) checkGames() error {
	seek := pigtest.Read[api.Seek](s.account().Get("/v1/seeks/" + s.seek.ID))
	var got, want []string
	for _, game := range pigtest.Read[api.GamePage](s.account().Get("/v1/games")).Items {
		got = append(got, game.ID)
	}
	if seek.Status == "matched" {
		want = append(want, *seek.GameID)
	}
	switch {
	case !slices.Equal(got, want):
		return fmt.Errorf("a seek is %s with the games %v, but its account is in %v", seek.Status, want, got)
	case s.cancelled != (seek.Status == "cancelled"), s.tooLate && seek.Status != "matched", seek.Status != s.seek.Status:
		return fmt.Errorf("a seek that was %s is %s (cancelled: %t, too late: %t)", s.seek.Status, seek.Status, s.cancelled, s.tooLate)
	default:
		return nil
	}
}
