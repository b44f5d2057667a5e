package domain

import "slices"

// OfferRematch records that another game follows this one.
type OfferRematch struct{ RematchID string }

func (c OfferRematch) decide(m *move) error {
	if err := m.CheckRematch(); err != nil {
		return err
	}
	m.emit(Event{Type: RematchOffered, RematchID: c.RematchID})
	return nil
}

var errNotOver = Refuse(GameNotOver, "This game is not over. Finish it before asking for a rematch.")

// CheckRematch gives the refusal that an [OfferRematch] would meet, if any.
func (g *Game) CheckRematch() error {
	if !g.Status.Over() {
		return errNotOver
	}
	return nil
}

// Rematch gives the same rules and seats again, hosted by the account that
// asks. Nobody is put in a game without asking, so the seats of the other
// accounts are open and kept for them. Those of deleted accounts are open to anyone.
func (s *Setup) Rematch(host string, accounts Accounts) Setup {
	seats := slices.Clone(s.Seats)
	for i, seat := range seats {
		switch {
		case seat.AccountID == "":
		case accounts[seat.AccountID].Deleted, seat.AccountID == host && seat.isOpen():
			seats[i] = Seat{Kind: OpenSeat, Team: seat.Team}
		case seat.AccountID != host:
			seats[i].Kind = OpenSeat
		}
	}
	return Setup{HostID: host, Rules: s.Rules, Seats: seats, FirstSeat: s.FirstSeat}
}

// TakeKeptSeats seats an account in a rematch that keeps seats for it. It does nothing to any other game.
type TakeKeptSeats struct {
	AccountID string
	// Agreed are the rules of the game before, which are what the account asked to play again.
	Agreed Rules
}

func (c TakeKeptSeats) decide(m *move) error {
	if m.Status != Waiting || len(m.SeatsKeptFor(c.AccountID)) == 0 {
		return nil
	}
	if raisesStakes(c.Agreed, m.Rules) {
		return Refuse(GameRated, "The host has made the rematch rated, or shortened its clock. Look at its rules, and join it if you agree.")
	}
	return Join{AccountID: c.AccountID}.decide(m)
}
