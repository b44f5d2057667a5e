package handlers_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

// nthResult waits for a receiver's nth message, counting from 1, and sums it up.
func (r *receiver) nthResult(n int) string {
	r.t.Helper()
	r.await(n)
	r.mu.Lock()
	defer r.mu.Unlock()
	var m api.ResultChange
	pigtest.Check(r.t, json.Unmarshal(r.bodies[n-1], &m))
	equal(r.t, m.Type, "result_changed")
	if wire.Value(m.Removed) {
		return *m.ExternalID + " " + *m.Reason
	}
	return fmt.Sprint(*m.ExternalID, " ", m.Game.Status, " ", scores(*m.Game), wire.Value(m.Game.PlayedOn))
}

func TestAWebhookHearsWhenAResultAppearsChangesOrGoes(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad := s.player("Pad")
		results, all := subscribe(t, pad, `, "events": ["result_changed"]`), subscribe(t, pad, "")
		id := putResult(pad, "g", withTurns(10, 20)).Game().ID
		bank(pad, id, 90)
		equal(t, results.nthResult(1), "g finished [100 20]")
		pad.Play(id, "corrections", `{"round": 1, "seat": 1, "points": 21}`).Want(200)
		equal(t, results.nthResult(2), "g finished [100 21]")
		pad.Play(id, "rematch", "").Want(201) // which changes no result
		pad.Do("PATCH", "/v1/games/"+id, `{"played_at": "2026-03-01"}`).Want(200)
		equal(t, results.nthResult(3), "g finished [100 21]2026-03-01")
		pad.Play(id, "corrections", `{"round": 1, "seat": 0, "points": 5}`).Want(200)
		equal(t, results.nthResult(4), "g playing [95 21]2026-03-01")
		putResult(pad, "g", withTurns(100))
		equal(t, results.nthResult(5), "g finished [100 0]2026-03-01")

		for _, event := range all.await(pad.Game(id).Version + 2) {
			if event.GameID == id {
				equal(t, *event.ExternalID, "g")
			}
			lacks(t, event.Type, "result_changed")
		}
		pad.Do("DELETE", "/v1/games/"+id, "").Want(204)
		equal(t, results.nthResult(6), "g deleted")
		equal(t, len(results.log()), 6)
	})
}

func TestAResultThatGoesJustBeforeItsGameIsStillToldOf(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad := s.player("Pad")
		results := subscribe(t, pad, `, "events": ["result_changed"]`)
		id := putResult(pad, "g", withTurns(100)).Game().ID
		results.await(1)
		s.stopBackgroundWork()
		pad.Play(id, "undo", "").Want(200)
		pad.Do("DELETE", "/v1/games/"+id, "").Want(204)
		s.Start()
		equal(t, results.nthResult(2), "g deleted")
	})
}

func removals(who *pigtest.Client) (lines []string) {
	for _, item := range pigtest.Read[api.ChangePage](who.Get("/v1/players/me/changes")).Items {
		if wire.Value(item.Removed) {
			lines = append(lines, wire.Value(item.ExternalID)+" "+*item.Reason)
		}
	}
	return lines
}

func TestARemovalSaysWhy(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		pad, guest, stranger := s.player("Pad"), s.player("Guest"), s.player("Stranger")
		deletions := subscribe(t, pad, `, "events": ["game_deleted"]`)
		heard := func(n int) string {
			event := deletions.await(n)[n-1]
			return *event.ExternalID + " " + *event.Reason
		}
		pad.Do("DELETE", "/v1/games/"+putResult(pad, "a", withTurns()).Game().ID, "").Want(204)
		equal(t, heard(1), "a deleted")
		putResult(pad, "b", withTurns())
		putResult(pad, "b", withTurns(50)+`, "rules": {"target": 50}`).Want(201)
		equal(t, heard(2), "b replaced")

		invitation := `{"kind": "open", "reserved_for": "` + stranger.ID + `"}`
		waiting := pad.Launch(`{"external_id": "c", "seats": [{"kind": "me"}, {"kind": "open"}, ` + invitation + `]}`)
		join(guest, waiting).Want(200)
		guest.Play(waiting.ID, "leave", "").Want(200)
		equal(t, removals(guest), []string{"c left"})
		pad.Do("DELETE", "/v1/games/"+waiting.ID, "").Want(204)
		equal(t, heard(3), "c deleted")
		equal(t, removals(stranger), []string{" deleted"})

		s.removeOldAfter(31 * day)
		equal(t, heard(4), "b retention")
		equal(t, removals(pad), []string{"a deleted", "b replaced", "c deleted", "b retention"})
		s.sweepAfter(93 * day)
		equal(t, s.count("removed_games"), "0")
	}, keepingForAMonth)
}
