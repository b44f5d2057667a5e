package domain

import "slices"

// Join seats an account in a waiting game: in the seats kept for it, else in
// Seat, else in the first open one. Joining twice is joining once.
type Join struct {
	AccountID string
	Seat      *int
}

func (c Join) decide(m *move) error {
	seats := m.SeatsKeptFor(c.AccountID)
	if len(seats) == 0 && m.accountSeat(c.AccountID) >= 0 {
		return nil
	}
	if m.Status == Playing {
		return Refuse(GameFull, "This game has started and has no open seat. You can still watch it.")
	}
	if err := m.MustBe(Waiting); err != nil {
		return err
	}
	if len(seats) == 0 {
		seat, err := m.freeSeat(c.Seat)
		if err != nil {
			return err
		}
		seats = []int{seat}
	}
	for _, seat := range seats {
		m.emit(Event{Type: PlayerJoined, Seat: seat, AccountID: c.AccountID})
	}
	m.startIfFull()
	return nil
}

// SeatsKeptFor lists the open seats that only this account may take.
func (s *Setup) SeatsKeptFor(account string) []int {
	var seats []int
	for i, seat := range s.Seats {
		if seat.isOpen() && seat.AccountID == account {
			seats = append(seats, i)
		}
	}
	return seats
}

// accountSeat gives the seat in which an account sits as itself, or -1.
func (s *Setup) accountSeat(account string) int {
	return slices.IndexFunc(s.Seats, func(seat Seat) bool { return seat.Kind == PlayerSeat && seat.AccountID == account })
}

func (s *Setup) freeSeat(wanted *int) (int, error) {
	free := s.SeatsKeptFor("")
	if wanted == nil {
		if len(free) == 0 {
			return 0, Refuse(GameFull, "Every seat is taken or kept for someone else. You can still watch.")
		}
		return free[0], nil
	}
	if err := s.CheckSeat(*wanted); err != nil {
		return 0, err
	}
	if !slices.Contains(free, *wanted) {
		return 0, Refuse(GameFull, "Seat %d is not free. Choose another, or leave the seat out to take any.", *wanted)
	}
	return *wanted, nil
}

// Leave opens a seat of a waiting game to anyone.
type Leave struct{ Seat int }

func (c Leave) decide(m *move) error {
	if err := m.MustBe(Waiting); err != nil {
		return err
	}
	if err := m.CheckSeat(c.Seat); err != nil {
		return err
	}
	if seat := m.Seats[c.Seat]; !seat.isOpen() || seat.AccountID != "" {
		m.emit(Event{Type: PlayerLeft, Seat: c.Seat})
	}
	return nil
}

// OfferRematch records that another game follows this one.
type OfferRematch struct{ RematchID string }

func (c OfferRematch) decide(m *move) error {
	if err := m.CanRematch(); err != nil {
		return err
	}
	m.emit(Event{Type: RematchOffered, RematchID: c.RematchID})
	return nil
}

// CanRematch gives the refusal that an [OfferRematch] would meet, if any.
func (g *Game) CanRematch() error {
	if !g.Status.Over() {
		return Refuse(GameNotOver, "This game is not over. Finish it before asking for a rematch.")
	}
	return nil
}

// Rematch gives the same rules and seats again, hosted by the account that
// asks. Nobody is put in a game without asking, so the seats of the other
// accounts are open and kept for them.
func (s *Setup) Rematch(host string) Setup {
	seats := slices.Clone(s.Seats)
	for i, seat := range seats {
		if seat.AccountID != "" && seat.AccountID != host {
			seats[i].Kind = OpenSeat
		} else if seat.isOpen() {
			seats[i].AccountID, seats[i].Name = "", ""
		}
	}
	return Setup{HostID: host, Rules: s.Rules, Seats: seats, FirstSeat: s.FirstSeat}
}
