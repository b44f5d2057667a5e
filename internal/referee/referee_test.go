package referee_test

import (
	"log/slog"
	"slices"
	"sync"
	"testing"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/repo/repotest"
	"example.com/pig/internal/strategy"
	"example.com/pig/metrics"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// hall is a referee on a real database. Its own work does not run until it is told to.
type hall struct {
	*referee.Referee
	t        *testing.T
	database string
	store    *repo.Store
	solver   *strategy.Solver
	clock    *repotest.Clock
}

func openHall(t *testing.T, database string, clock *repotest.Clock) *hall {
	h := &hall{t: t, database: database, store: repotest.Open(t, database, clock), solver: strategy.NewSolver(), clock: clock}
	h.Referee = referee.New(referee.Config{
		Store: h.store, Solver: h.solver, Metrics: metrics.New("test"), Log: slog.New(slog.DiscardHandler), Now: clock.Now, Quotas: true,
	})
	return h
}

func onEach(t *testing.T, test func(t *testing.T, h *hall)) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) { test(t, openHall(t, database, &repotest.Clock{})) })
}

func (h *hall) run() {
	var running sync.WaitGroup
	running.Go(func() { h.Run(h.t.Context()) })
	h.t.Cleanup(running.Wait)
}

func (h *hall) player(name string) referee.Request {
	return referee.Request{Caller: domain.Caller{AccountID: repotest.NewPlayer(h.t, h.store, name)}}
}

// launch starts a game at a table, with the host in seat 0 and the guests after it.
func (h *hall) launch(clock int, host referee.Request, guests ...referee.Request) string {
	h.t.Helper()
	setup := domain.Setup{Rules: domain.DefaultRules(), Seats: []domain.Seat{{Kind: domain.PlayerSeat}}}
	setup.Rules.Dice, setup.Rules.MoveSeconds = domain.TableDice, clock
	for range guests {
		setup.Seats = append(setup.Seats, domain.Seat{Kind: domain.OpenSeat})
	}
	result, err := h.Create(h.t.Context(), host, setup)
	pigtest.Check(h.t, err)
	for _, guest := range guests {
		_, err := h.Join(h.t.Context(), guest, result.JoinCode)
		pigtest.Check(h.t, err)
	}
	return result.Game.ID
}

func (h *hall) play(who referee.Request, gameID string, command domain.Command) referee.Result {
	h.t.Helper()
	result, err := h.Play(h.t.Context(), who, gameID, command)
	pigtest.Check(h.t, err)
	return result
}

func (h *hall) game(id string) referee.Result {
	h.t.Helper()
	result, err := h.Game(h.t.Context(), id)
	pigtest.Check(h.t, err)
	return result
}

func (h *hall) deleteAccount(who referee.Request) {
	h.t.Helper()
	pigtest.Check(h.t, h.store.DeletePlayer(h.t.Context(), who.AccountID))
	pigtest.Check(h.t, h.Withdraw(h.t.Context(), who.AccountID))
}

func bank(points int) domain.Command { return domain.WholeTurn{Points: &points} }

func TestTheChecksComeInTheirOrder(t *testing.T) {
	onEach(t, func(t *testing.T, h *hall) {
		alice, stranger := h.player("Alice"), h.player("Mallory")
		id := h.launch(0, alice)
		stale := func(who referee.Request) referee.Request {
			who.Expects = func(*domain.Game, string) bool { return false }
			return who
		}
		keyed := alice
		keyed.Key = &referee.Key{AccountID: alice.AccountID, Text: "key"}
		h.play(keyed, id, bank(5))
		for _, c := range []struct {
			who     referee.Request
			command domain.Command
			want    domain.Code
		}{
			{stale(keyed), domain.Hold{}, ""}, // a repeat is answered before anything is checked
			{stale(stranger), domain.Hold{}, domain.Forbidden},
			{stale(alice), domain.Hold{}, domain.VersionMismatch},
			{alice, domain.Hold{}, domain.NothingToHold},
			{alice, domain.TimeOut{}, domain.Forbidden},
			{alice, domain.Abandon{Reason: domain.ByOperator}, domain.Forbidden},
		} {
			if _, err := h.Play(t.Context(), c.who, id, c.command); domain.CodeOf(err) != c.want {
				t.Errorf("%T: got %v, want %q", c.command, err, c.want)
			}
		}
		if version := h.game(id).Game.Version; version != 3 {
			t.Errorf("the game is at version %d", version)
		}
	})
}

func TestWatchersHearOfAMoveAndOfNoRefusal(t *testing.T) {
	onEach(t, func(t *testing.T, h *hall) {
		alice := h.player("Alice")
		id := h.launch(0, alice)
		watch := h.Watch(id)
		defer watch.Stop()
		if _, err := h.Play(t.Context(), alice, id, domain.Hold{}); err == nil || len(watch.Changed) != 0 {
			t.Errorf("a refusal gave %v and %d signals", err, len(watch.Changed))
		}
		h.play(alice, id, bank(5))
		if len(watch.Changed) != 1 {
			t.Error("a move gave no signal")
		}
	})
}

func TestTwoInstancesThatMoveAtOnceLoseNoMove(t *testing.T) {
	t.Parallel()
	database, clock := pigtest.PostgresURL(t), &repotest.Clock{}
	halls := []*hall{openHall(t, database, clock), openHall(t, database, clock)}
	alice := halls[0].player("Alice")
	id := halls[0].launch(0, alice)
	var moves sync.WaitGroup
	for i := range 40 {
		moves.Go(func() {
			if _, err := halls[i%2].Play(t.Context(), alice, id, bank(2)); err != nil {
				t.Error(err)
			}
		})
	}
	moves.Wait()
	if score := halls[1].game(id).Game.Score(0); score != 80 {
		t.Errorf("the score is %d", score)
	}
}

func TestAnUndoIsOfferedExactlyWhenItIsAccepted(t *testing.T) {
	onEach(t, func(t *testing.T, h *hall) {
		for story, c := range map[string]struct {
			before func(id string, alice, ben, cara referee.Request)
			undos  int
		}{
			"the win would bring Ben back": {func(id string, alice, _, _ referee.Request) { h.play(alice, id, bank(100)) }, 0},
			"Ben's resignation stays": {func(id string, alice, ben, cara referee.Request) {
				h.play(ben, id, domain.Resign{})
				h.play(alice, id, bank(5))
				h.play(cara, id, bank(100))
			}, 2},
			"the deletion itself resigns Ben": {func(id string, alice, _, _ referee.Request) { h.play(alice, id, bank(5)) }, 0},
		} {
			alice, ben, cara := h.player("Alice"), h.player("Ben"), h.player("Cara")
			id := h.launch(0, alice, ben, cara)
			c.before(id, alice, ben, cara)
			h.deleteAccount(ben)
			for undos := range c.undos + 1 {
				shown := h.game(id)
				offered := slices.Contains(shown.Game.ActionsOf(alice.AccountID, shown.Undo), domain.ActionUndo)
				_, err := h.Play(t.Context(), alice, id, domain.Undo{})
				if offered != (err == nil) || offered != (undos < c.undos) {
					t.Errorf("%s: after %d undos one is offered: %v, and gives %v", story, undos, offered, err)
				}
			}
		}
	})
}

func TestADeletedAccountsNewestGamesAreSettledAtOnceAndTheRestLater(t *testing.T) {
	onEach(t, func(t *testing.T, h *hall) {
		alice, ben := h.player("Alice"), h.player("Ben")
		oldest := h.launch(0, ben, alice)
		for range 200 {
			h.launch(0, alice)
		}
		newest := h.launch(0, ben, alice)
		left := func() int {
			page, err := h.List(t.Context(), referee.Filter{AccountID: alice.AccountID, Limit: 1000})
			pigtest.Check(t, err)
			return len(page.Games)
		}
		h.deleteAccount(alice)
		if left() != 202-63 || h.game(newest).Game.Status != domain.Finished || h.game(oldest).Game.Status != domain.Playing {
			t.Errorf("%d games are left after the first page", left())
		}
		h.run()
		pigtest.Eventually(t, "the rest are settled", func() bool { return left() == 2 && h.game(oldest).Game.Status == domain.Finished })
	})
}

// The solver is not running here, so the games against optimal wait for ever.
func TestBotsThatWaitForTheSolverHoldUpNoOtherBot(t *testing.T) {
	onEach(t, func(t *testing.T, h *hall) {
		launch := func(host referee.Request, bot string, target int) string {
			setup := domain.Setup{Rules: domain.DefaultRules(), FirstSeat: new(0), Seats: []domain.Seat{
				{Kind: domain.BotSeat, Strategy: bot}, {Kind: domain.PlayerSeat},
			}}
			setup.Rules.Variant, setup.Rules.Target = "hog", target
			result, err := h.Create(t.Context(), host, setup)
			pigtest.Check(t, err)
			return result.Game.ID
		}
		greedy := h.player("Greedy")
		for i := range 300 {
			launch(greedy, domain.Optimal, 101+i%100)
		}
		id := launch(h.player("Ben"), domain.HoldAt20, 100)
		h.run()
		pigtest.Eventually(t, "the other bot has played", func() bool { return h.game(id).Game.Turn.Seat == 1 })
	})
}
