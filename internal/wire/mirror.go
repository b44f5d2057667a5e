package wire

import (
	"example.com/pig/api"
	"example.com/pig/internal/domain"
)

// Mirror reads the game that a score pad sends.
func Mirror(externalID string, r *api.ResultRequest, defaults domain.Rules) (domain.Mirror, error) {
	defaults.Dice = domain.TableDice
	launch := api.CreateGameRequest{
		Rules: r.Rules, Seats: r.Seats, FirstSeat: r.FirstSeat, ExternalID: &externalID, PlayedAt: r.PlayedAt,
	}
	setup, err := Setup(&launch, defaults.ForSheet())
	mirror := domain.Mirror{Setup: setup, Entries: Each(r.Turns, func(t api.ResultTurn) domain.MirrorEntry {
		turn := domain.WholeTurn{Rolls: t.Rolls, Points: t.Points, Wiped: Value(t.Wiped)}
		return domain.MirrorEntry{Turn: turn, Seat: t.Seat, Resigned: t.Resigned}
	})}
	switch Value(r.StoppedBy) {
	case api.ResultRequestStoppedByBell:
		mirror.Stop = domain.RingBell{}
	case api.ResultRequestStoppedByAbandoned:
		mirror.Stop = domain.Abandon{Reason: domain.ByHost}
	}
	return mirror, err
}
