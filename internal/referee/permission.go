package referee

import (
	"slices"

	"example.com/pig/internal/domain"
)

func mustHost(game *domain.Game, caller string) error {
	if caller != game.HostID {
		return domain.Refuse(domain.Forbidden, "Only the host may do that.")
	}
	return nil
}

var errNoSeat = domain.Refuse(domain.Forbidden, "You have no seat in this game. You can only watch it.")

// ownSeat checks a seat that the caller named, or else lists those that it plays.
func ownSeat(game *domain.Game, caller string, named *int) ([]int, error) {
	seats := game.SeatsOf(caller)
	switch {
	case len(seats) == 0:
		return nil, errNoSeat
	case named == nil:
		return seats, nil
	case game.CheckSeat(*named) != nil:
		return nil, game.CheckSeat(*named)
	case !slices.Contains(seats, *named):
		return nil, domain.Refuse(domain.Forbidden, "Seat %d is not yours to play.", *named)
	default:
		return []int{*named}, nil
	}
}

// seatToMove gives the seat that a move is for. If the turn is not the caller's
// it gives one of the caller's all the same, for the rules to refuse.
func seatToMove(game *domain.Game, caller string, named *int) (int, error) {
	seats, err := ownSeat(game, caller, named)
	switch {
	case err != nil:
		return 0, err
	case slices.Contains(seats, game.Turn.Seat):
		return game.Turn.Seat, nil
	}
	return seats[max(0, slices.IndexFunc(seats, func(seat int) bool { return !game.HasResigned(seat) }))], nil
}

// seatToResign does not guess between several seats when none of them is to play.
func seatToResign(game *domain.Game, caller string, named *int) (int, error) {
	seat, err := seatToMove(game, caller, named)
	if err != nil || named != nil || game.Status != domain.Playing || seat == game.Turn.Seat {
		return seat, err
	}
	if len(slices.DeleteFunc(game.SeatsOf(caller), game.HasResigned)) > 1 {
		return 0, errWhichSeat
	}
	return seat, nil
}

var errWhichSeat = domain.InvalidField("/seat", "You play several seats. Say which one in seat.")

// seatToLeave lets the host name any seat. Without a name it is the caller's own.
func seatToLeave(game *domain.Game, caller string, named *int) (int, error) {
	if named != nil && caller == game.HostID {
		return *named, nil
	}
	seats, err := ownSeat(game, caller, named)
	if err != nil {
		return 0, err
	}
	for _, seat := range seats {
		if len(seats) == 1 || game.Seats[seat].Kind == domain.PlayerSeat || game.Status != domain.Waiting {
			return seat, nil
		}
	}
	return 0, errWhichSeat
}
