package test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestKillsLoseAndDoubleNothing(t *testing.T) {
	const players = 50
	pigtest.Databases(t, func(t *testing.T, database string) {
		var (
			c            = serve(t, 1, database)
			all, clients = newPhones(t, c), newCrew(t)
			played       [players][]*match
			stop         atomic.Bool
		)
		for i := range played {
			var next occupation
			switch i % 5 {
			case 0:
				next = seeking([2]*phone{all.signUp(), all.signUp()}, 3600+i)
			case 1:
				next = clubNight(newClub(t, all.signUp(), 4))
			default:
				next = invitations(all.signUp(), all.signUp())
			}
			clients.run(func() error {
				for !stop.Load() {
					games, err := next()
					if err != nil {
						return err
					}
					played[i] = append(played[i], games...)
				}
				return nil
			})
		}
		for range *rounds {
			enough := all.moves.Load() + players
			clients.until("play has resumed", func() bool { return all.moves.Load() >= enough })
			time.Sleep(all.chance.upTo(100 * time.Millisecond))
			c[0].Restart()
		}
		stop.Store(true)
		clients.wait()
		c[0].Restart() // so that the last moves, too, are read from the disk

		matches, reader := slices.Concat(played[:]...), pigtest.NewClient(t, c[0].URL, "")
		sought, corrected := 0, 0
		for _, m := range matches {
			corrected += count(m.checkLog(t, reader), "corrected")
			if m.game.Matched != nil {
				sought++
			}
		}
		c.verify(t, len(matches))
		t.Logf("%d kills, %d games (%d from seeks, %d from rounds and corrected), %v", *rounds, len(matches), sought, corrected, all)
		if all.retried.Load() == 0 {
			t.Error("no kill interrupted a move")
		}
	})
}

func TestACommittedRollIsStillOwedAfterAKill(t *testing.T) {
	pigtest.Databases(t, func(t *testing.T, database string) {
		service := serve(t, 1, database)[0]
		host := pigtest.NewPlayer(t, service.URL, "Host")
		id := host.Launch(`{"rules":{"dice":"table"},"seats":[{"name":"Alice"},{"name":"Ben"}]}`).ID
		host.Play(id, "roll", `{"faces":[6]}`).Want(http.StatusOK)
		host.Play(id, "commit", "").Want(http.StatusOK)

		service.Restart()
		host = host.At(service.URL)
		host.Play(id, "hold", "").Refused(http.StatusConflict, "roll_committed")
		if turn := host.Play(id, "roll", `{"faces":[5]}`).Move().Game.Turn; turn.Total != 11 || turn.Committed {
			t.Errorf("after the roll that was owed, the turn is %+v", turn)
		}
	})
}

func TestAKeyReplaysAfterAKill(t *testing.T) {
	pigtest.Databases(t, func(t *testing.T, database string) {
		service := serve(t, 1, database)[0]
		host := pigtest.NewPlayer(t, service.URL, "Host")
		created := host.Post("/v1/games", endless, "Idempotency-Key", "create")
		id := created.Game().ID
		rolled := host.Play(id, "roll", "", "Idempotency-Key", "roll").Want(http.StatusOK)
		latest := host.Play(id, "roll", "").Move().Game.Version

		service.Restart()
		host = host.At(service.URL)
		sameReply(t, created, host.Post("/v1/games", endless, "Idempotency-Key", "create"))
		sameReply(t, rolled, host.Play(id, "roll", "", "Idempotency-Key", "roll"))
		host.Play(id, "commit", "", "Idempotency-Key", "roll").Refused(http.StatusUnprocessableEntity, "idempotency_key_reused")
		if version := host.Game(id).Version; version != latest {
			t.Errorf("the repeats took the game from version %d to %d", latest, version)
		}
	})
}

func TestASeasonIsFinishedAfterAKill(t *testing.T) {
	const games = 1000
	var season strings.Builder
	season.WriteString("game,player,points\n")
	for game := range games {
		fmt.Fprintf(&season, "%d,Alice,100\n", game)
	}
	pigtest.Databases(t, func(t *testing.T, database string) {
		c, sending := serve(t, 1, database), newCrew(t)
		host := pigtest.NewPlayer(t, c[0].URL, "Host")
		sending.run(func() error {
			_, _ = host.Try(http.MethodPost, "/v1/imports/batch", season.String(), "Content-Type", "text/csv") // the kill breaks it off
			return nil
		})
		sending.until("some games are stored", func() bool {
			return len(pigtest.Read[api.GamePage](host.Get("/v1/games?limit=1")).Items) > 0
		})
		c[0].Restart()
		sending.wait()

		reply := host.At(c[0].URL).Post("/v1/imports/batch", season.String(), "Content-Type", "text/csv")
		counts := map[string]int{}
		for _, item := range pigtest.Read[api.SeasonImport](reply).Items {
			counts[item.Status]++
		}
		if t.Log(counts); counts["skipped"] == 0 || counts["skipped"]+counts["created"] != games {
			t.Errorf("the second try gave %v", counts)
		}
		c.verify(t, games)
	})
}

func sameReply(t *testing.T, first, again pigtest.Reply) {
	t.Helper()
	if first.Status != again.Status || !slices.Equal(first.Body, again.Body) {
		t.Fatalf("one key got two replies:\n%d %s\n%d %s", first.Status, first.Body, again.Status, again.Body)
	}
}
