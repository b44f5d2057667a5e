package lobby_test

import (
	"testing"
	"time"

	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/lobby"
	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// seeker is an account and its latest seek.
type seeker struct {
	t                 *testing.T
	s                 *apptest.Service
	accountID, seekID string
}

func newSeeker(t *testing.T, s *apptest.Service, name string) *seeker {
	return &seeker{t: t, s: s, accountID: s.Player(name).AccountID}
}

func (p *seeker) seek(wish lobby.Wish) domain.Seek {
	seek, err := p.s.Lobby.Create(p.t.Context(), p.accountID, wish, nil)
	pigtest.Check(p.t, err)
	p.seekID = seek.ID
	return seek
}

func (p *seeker) latest() domain.Seek {
	seek, err := p.s.Lobby.Seek(p.t.Context(), p.accountID, p.seekID)
	pigtest.Check(p.t, err)
	return seek
}

func (p *seeker) isMatched() bool { return p.latest().Status == domain.SeekMatched }

func TestBotsFillATableWhenTheirTimeComesEvenAfterARestart(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		alice, ben, purist := newSeeker(t, s, "Alice"), newSeeker(t, s, "Ben"), newSeeker(t, s, "Purist")
		alice.seek(lobby.Wish{Players: 4, BotsAfter: new(10 * time.Second)})
		purist.seek(lobby.Wish{Players: 4})
		ben.seek(lobby.Wish{Players: 4, BotsAfter: new(200 * time.Second)})
		s.Restart(10 * time.Second)
		pigtest.Eventually(t, "the bots have come", alice.isMatched)
		pigtest.Equal(t, s.Game(alice.latest().GameID).SeatNames(), []string{"Alice", "Ben", "Pacer", "Pacer (2)"})
		pigtest.Equal(t, purist.latest().Status, domain.SeekWaiting)

		alice.seek(lobby.Wish{Players: 2, BotsAfter: new(time.Duration(0))})
		pigtest.Eventually(t, "a bot has come, with no time passing", alice.isMatched)
	})
}

func TestNobodyIsMatchedAcrossABlockUntilItIsLifted(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		alice, pest, cara := newSeeker(t, s, "Alice"), newSeeker(t, s, "Pest"), newSeeker(t, s, "Cara")
		pigtest.Check(t, s.Accounts.Block(t.Context(), alice.accountID, pest.accountID))
		duel := lobby.Wish{Players: 2}
		alice.seek(duel)
		pest.seek(duel)
		pigtest.Equal(t, cara.seek(duel).Status, domain.SeekMatched)
		pigtest.Equal(t, cara.latest().GameID, alice.latest().GameID)
		pigtest.Equal(t, alice.seek(duel).Status, domain.SeekWaiting)
		pigtest.Equal(t, pest.latest().Status, domain.SeekWaiting)

		pigtest.Check(t, s.Accounts.Unblock(t.Context(), alice.accountID, pest.accountID))
		s.Start()
		pigtest.Eventually(t, "they are matched", func() bool {
			s.Clock.Pass(time.Second)
			return pest.isMatched()
		})
	})
}
