// Package apptest opens the real services on a real database, for the tests that need no HTTP.
package apptest

import (
	"bytes"
	"errors"
	"log/slog"
	"testing"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/league"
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
	config   app.Config
	players  []string
}

// Open opens a service that is closed when the test ends.
func Open(t *testing.T, database string, changes ...func(*app.Config)) *Service {
	t.Helper()
	s := &Service{Database: database, Clock: &repotest.Clock{}, t: t}
	log := slog.New(slog.NewTextHandler(failureLog{t}, nil))
	s.config = app.Config{Database: database, Log: log, Now: s.Clock.Now, Limits: true}
	for _, change := range changes {
		change(&s.config)
	}
	s.open()
	t.Cleanup(func() { pigtest.Check(t, s.Close()) })
	return s
}

func (s *Service) open() {
	s.t.Helper()
	opened, err := app.Open(s.t.Context(), s.config)
	pigtest.Check(s.t, err)
	s.App = opened
	for _, id := range s.players {
		s.Presence.Arrive(id, "phone")
	}
}

// Restart stops the service, lets time pass, and starts it with its background work.
func (s *Service) Restart(down time.Duration) {
	s.t.Helper()
	pigtest.Check(s.t, s.Close())
	s.Clock.Pass(down)
	s.open()
	s.Start()
}

// failureLog fails a test whose background work fails.
type failureLog struct{ t *testing.T }

func (l failureLog) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(`msg="could not`)) {
		l.t.Errorf("the service logged a failure: %s", line)
	}
	return len(line), nil
}

// OnEach runs a test on each kind of database, and then verifies all that is stored.
func OnEach(t *testing.T, test func(t *testing.T, s *Service), changes ...func(*app.Config)) {
	t.Helper()
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		s := Open(t, database, changes...)
		test(t, s)
		_, err := s.Store.Verify(t.Context(), func(wrong error) { t.Errorf("verify: %v", wrong) })
		pigtest.Check(t, err)
	})
}

// Player makes an account that is always present, and gives a request of its.
func (s *Service) Player(name string) referee.Request {
	s.t.Helper()
	id := repotest.NewPlayer(s.t, s.Store, name)
	s.Presence.Arrive(id, "phone")
	s.players = append(s.players, id)
	return referee.Request{Caller: domain.Caller{AccountID: id}}
}

// Launch starts a game with table dice, with the host in seat 0 and the guests after it.
func (s *Service) Launch(host referee.Request, guests ...referee.Request) (id string) {
	s.t.Helper()
	setup := domain.Setup{Rules: domain.DefaultRules(), Seats: []domain.Seat{{Kind: domain.PlayerSeat}}}
	setup.Rules.Dice = domain.TableDice
	for range guests {
		setup.Seats = append(setup.Seats, domain.Seat{Kind: domain.OpenSeat})
	}
	return s.LaunchWith(setup, host, guests...)
}

// LaunchWith creates any game, and has the guests join it.
func (s *Service) LaunchWith(setup domain.Setup, host referee.Request, guests ...referee.Request) (id string) {
	s.t.Helper()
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

// Beat plays a rated game, which the loser resigns.
func (s *Service) Beat(winner, loser referee.Request) (id string) {
	s.t.Helper()
	setup := domain.Setup{Rules: domain.DefaultRules().With(domain.RulesPatch{Rated: new(true), MoveSeconds: new(60)})}
	setup.Seats = []domain.Seat{{Kind: domain.PlayerSeat}, {Kind: domain.OpenSeat}}
	id = s.LaunchWith(setup, winner, loser)
	s.Play(loser, id, domain.Resign{})
	return id
}

// RollOrHold makes a move with the referee's dice: it holds as soon as there is something to hold.
func (s *Service) RollOrHold(who referee.Request, gameID string) view.Result {
	s.t.Helper()
	if s.Game(gameID).Game.Turn.Total > 0 {
		return s.Play(who, gameID, domain.Hold{})
	}
	return s.Play(who, gameID, domain.Roll{})
}

// League makes a league that plays to 50.
func (s *Service) League(owner referee.Request, dice domain.DiceKind, members ...string) *domain.League {
	s.t.Helper()
	plan := league.Plan{Name: "4B", Rules: domain.RulesPatch{Dice: &dice, Target: new(50)}}
	for _, name := range members {
		plan.Members = append(plan.Members, domain.Member{Name: name, Active: true})
	}
	created, err := s.Leagues.Create(s.t.Context(), owner, plan)
	pigtest.Check(s.t, err)
	return created
}

// Count counts the games that a filter picks, up to a hundred.
func (s *Service) Count(filter domain.GameFilter) int {
	s.t.Helper()
	filter.Limit = 100
	page, err := s.View.List(s.t.Context(), filter)
	pigtest.Check(s.t, err)
	return len(page.Games)
}

// WithKey gives a request an idempotency key.
func WithKey(request referee.Request, text string) referee.Request {
	request.Key = &domain.IdempotencyKey{AccountID: request.AccountID, Text: text}
	return request
}

// Refused fails the test unless an error is a refusal with this code.
func Refused(t *testing.T, err error, code domain.Code) domain.Error {
	t.Helper()
	refusal, isRefusal := errors.AsType[*domain.Error](err)
	if !isRefusal || refusal.Code != code {
		t.Fatalf("got %v, want the refusal %s", err, code)
	}
	return *refusal
}
