package referee_test

import (
	"sync"
	"testing"
	"time"

	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
)

func TestAMoveAndItsTimeoutGiveOneOutcome(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		host := s.Player("Host")
		host.Seat = new(0)
		setup := domain.Setup{
			Rules: domain.DefaultRules().With(domain.RulesPatch{Dice: new(domain.TableDice), MoveSeconds: new(60)}),
			Seats: []domain.Seat{{Kind: domain.LocalSeat, Name: "Alice"}, {Kind: domain.LocalSeat, Name: "Ben"}},
		}
		// outcomeOf lets a new game's time run out, and has order run a move and the timeout.
		outcomeOf := func(order func(move, timeOut func())) domain.Outcome {
			id := s.LaunchWith(setup, host)
			s.Clock.Pass(time.Minute)
			var moveErr, timeOutErr error
			order(
				func() { _, moveErr = s.Referee.Play(t.Context(), host, id, apptest.Bank(9)) },
				func() { _, timeOutErr = s.Referee.Play(t.Context(), referee.OwnRequest(), id, domain.TimeOut{}) },
			)
			pigtest.Check(t, timeOutErr)
			scores, outcome := []int{9, 0}, domain.Held
			if moveErr != nil {
				apptest.Refused(t, moveErr, domain.NotYourTurn)
				scores, outcome = []int{0, 0}, domain.TimedOut
			}
			game, err := s.Store.Games.Get(t.Context(), id)
			pigtest.Check(t, err)
			pigtest.Equal(t, []any{game.Version, game.Scores()}, []any{3, scores})
			last, err := s.Store.Games.Events(t.Context(), game, 2, 3)
			pigtest.Check(t, err)
			pigtest.Equal(t, last[0].Outcome, outcome)
			return outcome
		}

		pigtest.Equal(t, outcomeOf(func(move, timeOut func()) { move(); timeOut() }), domain.Held)
		pigtest.Equal(t, outcomeOf(func(move, timeOut func()) { timeOut(); move() }), domain.TimedOut)
		for range 20 { // at the same moment, either may win
			outcomeOf(func(move, timeOut func()) {
				var both sync.WaitGroup
				both.Go(move)
				both.Go(timeOut)
				both.Wait()
			})
		}
	})
}
