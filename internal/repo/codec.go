package repo

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"example.com/pig/internal/domain"
)

func encodeGame(g *domain.Game) ([]byte, error) {
	return cbor.Marshal(&storedGame{
		Format: formatVersion, ID: g.ID, Version: g.Version, CreatedAt: millis(g.CreatedAt), UpdatedAt: millis(g.UpdatedAt),
		Setup: storeSetup(g.Setup), Play: storePlay(g.Play), RematchID: g.RematchID, Throws: g.Throws, Settled: g.Settled,
		Reseeds: each(g.Reseeds, func(p domain.Promise) storedPromise { return storedPromise(p) }),
	})
}

func decodeGame(data []byte) (domain.Game, error) {
	var g storedGame
	if err := cbor.Unmarshal(data, &g); err != nil {
		return domain.Game{}, damaged(err)
	}
	if err := checkFormat(g.Format); err != nil {
		return domain.Game{}, err
	}
	return domain.Game{
		ID: g.ID, Version: g.Version, CreatedAt: timeOf(g.CreatedAt), UpdatedAt: timeOf(g.UpdatedAt),
		Setup: loadSetup(g.Setup), Play: loadPlay(g.Play), RematchID: g.RematchID, Throws: g.Throws, Settled: g.Settled,
		Reseeds: each(g.Reseeds, func(p storedPromise) domain.Promise { return domain.Promise(p) }),
	}, nil
}

// encodeMove encodes events that follow one another and share a time.
func encodeMove(events []domain.Event) ([]byte, error) {
	return cbor.Marshal(&storedMove{Format: formatVersion, At: millis(events[0].At), Events: each(events, storeEvent)})
}

// decodeMoves decodes moves that stand one after another.
func decodeMoves(data []byte, gameID string, firstVersion int) (events []domain.Event, err error) {
	for len(data) > 0 {
		var move storedMove
		data, err = cbor.UnmarshalFirst(data, &move)
		if err != nil {
			return nil, damaged(err)
		}
		if err := checkFormat(move.Format); err != nil {
			return nil, err
		}
		for _, stored := range move.Events {
			e := loadEvent(stored)
			e.GameID, e.Version, e.At = gameID, firstVersion+len(events), timeOf(move.At)
			events = append(events, e)
		}
	}
	return events, nil
}

var errDamaged = errors.New("a stored record is damaged")

func damaged(cause error) error { return fmt.Errorf("%w: %w", errDamaged, cause) }

func checkFormat(format int) error {
	if format != formatVersion {
		return damaged(fmt.Errorf("it has format %d, and this release reads %d", format, formatVersion))
	}
	return nil
}

func storeEvent(e domain.Event) storedEvent {
	if e.Type == domain.Rolled {
		e.Type = ""
	}
	return storedEvent{
		Type: e.Type, Seat: e.Seat, Faces: e.Faces, Throw: e.Throw, Turn: maybe(e.Turn, storeTurn),
		Outcome: e.Outcome, Points: e.Points, Score: e.Score, DiceCount: e.DiceCount, ClientSeed: e.ClientSeed,
		Setup: maybe(e.Setup, storeSetup), Rules: (*storedRules)(e.Rules), Seats: each(e.Seats, storeSeat),
		AccountID: e.AccountID, Scores: e.Scores, ResignedSeats: e.ResignedSeats, Winners: e.Winners, ExternalID: e.ExternalID,
		ToVersion: e.ToVersion, Restores: maybe(e.Restores, storePlay), Reason: e.Reason, RematchID: e.RematchID,
		ClearsExternalID: e.ClearsExternalID, PlayedAt: storePlayedAt(e.PlayedAt),
		Correction: maybe(e.Correction, storeCorrection), CorrectedFrom: e.CorrectedFrom, Promise: (*storedPromise)(e.Promise),
	}
}

func loadEvent(e storedEvent) domain.Event {
	return domain.Event{
		Type: cmp.Or(e.Type, domain.Rolled), Seat: e.Seat, Faces: e.Faces, Throw: e.Throw, Turn: maybe(e.Turn, loadTurn),
		Outcome: e.Outcome, Points: e.Points, Score: e.Score, DiceCount: e.DiceCount, ClientSeed: e.ClientSeed,
		Setup: maybe(e.Setup, loadSetup), Rules: (*domain.Rules)(e.Rules), Seats: each(e.Seats, loadSeat),
		AccountID: e.AccountID, Scores: e.Scores, ResignedSeats: e.ResignedSeats, Winners: e.Winners, ExternalID: e.ExternalID,
		ToVersion: e.ToVersion, Restores: maybe(e.Restores, loadPlay), Reason: e.Reason, RematchID: e.RematchID,
		ClearsExternalID: e.ClearsExternalID, PlayedAt: loadPlayedAt(e.PlayedAt),
		Correction: maybe(e.Correction, loadCorrection), CorrectedFrom: e.CorrectedFrom, Promise: (*domain.Promise)(e.Promise),
	}
}

func storeCorrection(c domain.Correction) storedCorrection {
	return storedCorrection{Round: c.Round, Was: storedTurnResult(c.Was), Now: storedTurnResult(c.Now), Dropped: c.Dropped}
}

func loadCorrection(c storedCorrection) domain.Correction {
	return domain.Correction{Round: c.Round, Was: domain.TurnResult(c.Was), Now: domain.TurnResult(c.Now), Dropped: c.Dropped}
}

func storeSetup(s domain.Setup) storedSetup {
	return storedSetup{
		HostID: s.HostID, Rules: storedRules(s.Rules), Seats: each(s.Seats, storeSeat), FirstSeat: s.FirstSeat,
		SeedHash: s.SeedHash, ExternalID: s.ExternalID, PlayedAt: storePlayedAt(s.PlayedAt), Matched: s.Matched,
		LeagueID: s.LeagueID, LeagueRound: s.LeagueRound,
	}
}

func loadSetup(s storedSetup) domain.Setup {
	return domain.Setup{
		HostID: s.HostID, Rules: domain.Rules(s.Rules), Seats: each(s.Seats, loadSeat), FirstSeat: s.FirstSeat,
		SeedHash: s.SeedHash, ExternalID: s.ExternalID, PlayedAt: loadPlayedAt(s.PlayedAt), Matched: s.Matched,
		LeagueID: s.LeagueID, LeagueRound: s.LeagueRound,
	}
}

func storePlay(p domain.Play) storedPlay {
	return storedPlay{
		Status: p.Status, Turn: storeTurn(p.Turn), LastRoll: (*storedLastRoll)(p.LastRoll),
		Sides:     each(p.Sides, func(s domain.Side) storedSide { return storedSide(s) }),
		Tallies:   each(p.Tallies, func(t domain.Tally) storedTally { return storedTally(t) }),
		LastTurns: p.LastTurns, TurnsLeft: p.TurnsLeft, Winners: p.Winners, Reason: p.Reason, UndoTo: p.UndoTo,
		JustCorrected: p.JustCorrected,
	}
}

func loadPlay(p storedPlay) domain.Play {
	return domain.Play{
		Status: p.Status, Turn: loadTurn(p.Turn), LastRoll: (*domain.LastRoll)(p.LastRoll),
		Sides:     each(p.Sides, func(s storedSide) domain.Side { return domain.Side(s) }),
		Tallies:   each(p.Tallies, func(t storedTally) domain.Tally { return domain.Tally(t) }),
		LastTurns: p.LastTurns, TurnsLeft: p.TurnsLeft, Winners: p.Winners, Reason: p.Reason, UndoTo: p.UndoTo,
		JustCorrected: p.JustCorrected,
	}
}

func storeTurn(t domain.Turn) storedTurn {
	return storedTurn{
		Seat: t.Seat, Round: t.Round, Total: t.Total, RollCount: t.RollCount, Committed: t.Committed, LastTurn: t.LastTurn,
		MinDice: t.MinDice, MaxDice: t.MaxDice, MustAnnounce: t.MustAnnounce, Deadline: millis(t.Deadline),
	}
}

func loadTurn(t storedTurn) domain.Turn {
	return domain.Turn{
		Seat: t.Seat, Round: t.Round, Total: t.Total, RollCount: t.RollCount, Committed: t.Committed, LastTurn: t.LastTurn,
		MinDice: t.MinDice, MaxDice: t.MaxDice, MustAnnounce: t.MustAnnounce, Deadline: timeOf(t.Deadline),
	}
}

// A conversion between struct types stops compiling when the domain gains a field, so none is lost unnoticed.
func storeSeat(s domain.Seat) storedSeat { return storedSeat(s) }
func loadSeat(s storedSeat) domain.Seat  { return domain.Seat(s) }

func each[From, To any](from []From, convert func(From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}

func maybe[From, To any](from *From, convert func(From) To) *To {
	if from == nil {
		return nil
	}
	return new(convert(*from))
}
