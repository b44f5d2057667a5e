package noisy

import (
	"flag"
	"testing"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
	"example.com/pig/metrics"
)

var oldGames = flag.Int("old-games", 100_000, "how many games BenchmarkRetention removes")

// BenchmarkRetention removes old games beside the bystanders.
func BenchmarkRetention(b *testing.B) {
	eachDatabase(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		measure(b, newDatabase(b), neighbour{"retention", removesOldGames})
	})
}

func removesOldGames(s *street) func() {
	hostID := pigtest.NewPlayer(s.b, s.service.URL, "Host").ID
	s.service.Kill() // SQLite takes one writer
	storeOldGames(s.b, s.service.Database, hostID)
	s.service.Restart()
	s.moreSettings = []string{"PIG_KEEP_FOR=24h"}
	return func() {
		began := time.Now()
		for pigtest.QueryText(s.b, s.service.Database, "SELECT SUM(games) FROM game_counts WHERE status = 'finished'") != "0" {
			time.Sleep(time.Second)
		}
		s.report("games/s", float64(*oldGames)/time.Since(began).Seconds())
	}
}

// storeOldGames stores games of 21 turns that ended a week ago. Each turn has a row of its own, as in live play.
func storeOldGames(b *testing.B, database, hostID string) {
	const inAChange, turns = 100, 21
	store, err := repo.Open(b.Context(), repo.Options{Database: database, Now: time.Now, Metrics: metrics.New("").Store})
	pigtest.Check(b, err)
	setup := domain.Setup{
		HostID: hostID, Rules: domain.DefaultRules().With(domain.RulesPatch{Dice: new(domain.TableDice), Target: new(110)}),
		Seats: []domain.Seat{{Kind: domain.PlayerSeat, AccountID: hostID}, {Kind: domain.LocalSeat, Name: "Ben"}},
	}
	for range *oldGames / inAChange {
		var change repo.Change
		for range inAChange {
			step, at := repo.Step{After: &repo.Game{}}, time.Now().AddDate(0, 0, -7)
			play := func(command domain.Command) {
				at = at.Add(time.Second)
				events, err := domain.Decide(step.After.Game, command, at, nil)
				pigtest.Check(b, err)
				step.After, step.Events = step.After.Then(events), append(step.Events, events...)
			}
			play(domain.Create{ID: store.NewID(), Setup: setup})
			for turn := range turns {
				play(domain.WholeTurn{Seat: turn % 2, Points: new(10)})
			}
			change.Steps = append(change.Steps, step)
		}
		pigtest.Check(b, store.Games.Save(b.Context(), &change))
	}
	pigtest.Check(b, store.Close())
}
