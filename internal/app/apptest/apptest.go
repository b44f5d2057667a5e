// Package apptest opens the real services on a real database, for the tests that need no HTTP.
package apptest

import (
	"log/slog"
	"testing"

	"example.com/pig/internal/app"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo/repotest"
	"example.com/pig/internal/view"
)

// Service is the app on a clock that stands still. Its background work does not run until it is started.
type Service struct {
	*app.App
	Database string
	Clock    *repotest.Clock
	t        *testing.T
}

// Open opens a service that is closed when the test ends.
func Open(t *testing.T, database string, changes ...func(*app.Config)) *Service {
	t.Helper()
	s := &Service{Database: database, Clock: &repotest.Clock{}, t: t}
	config := app.Config{Database: database, Log: slog.New(slog.DiscardHandler), Now: s.Clock.Now, Limits: true}
	for _, change := range changes {
		change(&config)
	}
	var err error
	s.App, err = app.Open(t.Context(), config)
	pigtest.Check(t, err)
	t.Cleanup(func() { pigtest.Check(t, s.Close()) })
	return s
}

// OnEach runs a test on each kind of database.
func OnEach(t *testing.T, test func(t *testing.T, s *Service)) {
	t.Helper()
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) { test(t, Open(t, database)) })
}

// Player makes an account, and gives a request of its.
func (s *Service) Player(name string) referee.Request {
	s.t.Helper()
	return referee.Request{Caller: domain.Caller{AccountID: repotest.NewPlayer(s.t, s.Store, name)}}
}

// Launch starts a game with table dice, with the host in seat 0 and the guests after it.
func (s *Service) Launch(host referee.Request, guests ...referee.Request) (id string) {
	s.t.Helper()
	setup := domain.Setup{Rules: domain.DefaultRules(), Seats: []domain.Seat{{Kind: domain.PlayerSeat}}}
	setup.Rules.Dice = domain.TableDice
	for range guests {
		setup.Seats = append(setup.Seats, domain.Seat{Kind: domain.OpenSeat})
	}
	result, err := s.Referee.Create(s.t.Context(), host, setup)
	pigtest.Check(s.t, err)
	for _, guest := range guests {
		_, err := s.Referee.Join(s.t.Context(), guest, result.JoinCode)
		pigtest.Check(s.t, err)
	}
	return result.Game.ID
}

// Play makes a move that must be accepted.
func (s *Service) Play(who referee.Request, gameID string, command domain.Command) view.Result {
	s.t.Helper()
	result, err := s.Referee.Play(s.t.Context(), who, gameID, command)
	pigtest.Check(s.t, err)
	return result
}

// Game reads a game that must exist.
func (s *Service) Game(id string) view.Result {
	s.t.Helper()
	result, err := s.View.Game(s.t.Context(), id)
	pigtest.Check(s.t, err)
	return result
}

// Bank is a whole turn that ends with so many points.
func Bank(points int) domain.Command { return domain.WholeTurn{Points: &points} }
