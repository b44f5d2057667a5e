package stored

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"example.com/pig/internal/domain"
)

// EncodeGame gives the snapshot of a game.
func EncodeGame(g *domain.Game) ([]byte, error) {
	return cbor.Marshal(&gameRecord{
		Format: formatVersion, ID: g.ID, Version: g.Version, CreatedAt: Millis(g.CreatedAt), UpdatedAt: Millis(g.UpdatedAt),
		Setup: storeSetup(g.Setup), Play: storePlay(g.Play), RematchID: g.RematchID, Throws: g.Throws, Settled: g.Settled,
		Reseeds: each(g.Reseeds, func(p domain.Promise) promiseRecord { return promiseRecord(p) }),
		Conduct: each(g.Conduct, func(c domain.Conduct) conductRecord { return conductRecord(c) }), FilledAt: Millis(g.FilledAt),
		HasErasure: g.HasErasure,
	})
}

// DecodeGame reads a snapshot.
func DecodeGame(data []byte) (domain.Game, error) {
	var g gameRecord
	if err := cbor.Unmarshal(data, &g); err != nil {
		return domain.Game{}, Damaged(err)
	}
	if err := checkFormat(g.Format); err != nil {
		return domain.Game{}, err
	}
	return domain.Game{
		ID: g.ID, Version: g.Version, CreatedAt: TimeOf(g.CreatedAt), UpdatedAt: TimeOf(g.UpdatedAt),
		Setup: loadSetup(g.Setup), Play: loadPlay(g.Play), RematchID: g.RematchID, Throws: g.Throws, Settled: g.Settled,
		Reseeds: each(g.Reseeds, func(p promiseRecord) domain.Promise { return domain.Promise(p) }),
		Conduct: each(g.Conduct, func(c conductRecord) domain.Conduct { return domain.Conduct(c) }), FilledAt: TimeOf(g.FilledAt),
		HasErasure: g.HasErasure,
	}, nil
}

// EncodeSettlement encodes what a game did to ratings.
func EncodeSettlement(s *domain.Settlement) ([]byte, error) {
	return cbor.Marshal((*settlementRecord)(s))
}

// DecodeSettlement gives nil for a game that has none.
func DecodeSettlement(data []byte) (*domain.Settlement, error) {
	if len(data) == 0 {
		return nil, nil
	}
	var s settlementRecord
	if err := cbor.Unmarshal(data, &s); err != nil {
		return nil, Damaged(err)
	}
	return (*domain.Settlement)(&s), nil
}

// EncodeMove encodes events that follow one another and share a time.
func EncodeMove(events []domain.Event) ([]byte, error) {
	return cbor.Marshal(&moveRecord{Format: formatVersion, At: Millis(events[0].At), Events: each(events, storeEvent)})
}

// DecodeMoves decodes moves that stand one after another.
func DecodeMoves(data []byte, gameID string, firstVersion int) (events []domain.Event, err error) {
	for len(data) > 0 {
		var move moveRecord
		data, err = cbor.UnmarshalFirst(data, &move)
		if err != nil {
			return nil, Damaged(err)
		}
		if err := checkFormat(move.Format); err != nil {
			return nil, err
		}
		for _, record := range move.Events {
			e := loadEvent(record)
			e.GameID, e.Version, e.At = gameID, firstVersion+len(events), TimeOf(move.At)
			events = append(events, e)
		}
	}
	return events, nil
}

// ErrDamaged is in every error about a record that cannot be read.
var ErrDamaged = errors.New("a stored record is damaged")

// Damaged says why a record cannot be read.
func Damaged(cause error) error { return fmt.Errorf("%w: %w", ErrDamaged, cause) }

func checkFormat(format int) error {
	if format != formatVersion {
		return Damaged(fmt.Errorf("it has format %d, and this release reads %d", format, formatVersion))
	}
	return nil
}

// SameEvent reports whether two events have the same version and would be stored alike.
func SameEvent(a, b domain.Event) bool {
	return a.Version == b.Version && reflect.DeepEqual(storeEvent(a), storeEvent(b))
}

func storeEvent(e domain.Event) eventRecord {
	if e.Type == domain.Rolled {
		e.Type = ""
	}
	return eventRecord{
		Type: e.Type, Seat: e.Seat, Faces: e.Faces, Throw: e.Throw, Turn: maybe(e.Turn, storeTurn),
		Outcome: e.Outcome, Points: e.Points, Score: e.Score, DiceCount: e.DiceCount, ClientSeed: e.ClientSeed,
		Setup: maybe(e.Setup, storeSetup), Rules: (*rulesRecord)(e.Rules), Seats: each(e.Seats, storeSeat),
		AccountID: e.AccountID, Scores: e.Scores, ResignedSeats: e.ResignedSeats, Winners: e.Winners, ExternalID: e.ExternalID,
		ToVersion: e.ToVersion, Restores: maybe(e.Restores, storePlay), Reason: e.Reason, RematchID: e.RematchID,
		HostID: e.HostID, ClearsExternalID: e.ClearsExternalID, PlayedAt: storePlayedAt(e.PlayedAt), IsDay: e.IsDay,
		Correction: maybe(e.Correction, storeCorrection), CorrectedFrom: e.CorrectedFrom, Promise: (*promiseRecord)(e.Promise),
	}
}

func loadEvent(e eventRecord) domain.Event {
	return domain.Event{
		Type: cmp.Or(e.Type, domain.Rolled), Seat: e.Seat, Faces: e.Faces, Throw: e.Throw, Turn: maybe(e.Turn, loadTurn),
		Outcome: e.Outcome, Points: e.Points, Score: e.Score, DiceCount: e.DiceCount, ClientSeed: e.ClientSeed,
		Setup: maybe(e.Setup, loadSetup), Rules: (*domain.Rules)(e.Rules), Seats: each(e.Seats, loadSeat),
		AccountID: e.AccountID, Scores: e.Scores, ResignedSeats: e.ResignedSeats, Winners: e.Winners, ExternalID: e.ExternalID,
		ToVersion: e.ToVersion, Restores: maybe(e.Restores, loadPlay), Reason: e.Reason, RematchID: e.RematchID,
		HostID: e.HostID, ClearsExternalID: e.ClearsExternalID, PlayedAt: loadPlayedAt(e.PlayedAt), IsDay: e.IsDay,
		Correction: maybe(e.Correction, loadCorrection), CorrectedFrom: e.CorrectedFrom, Promise: (*domain.Promise)(e.Promise),
	}
}

func storeCorrection(c domain.Correction) correctionRecord {
	return correctionRecord{Round: c.Round, Was: turnResultRecord(c.Was), Now: turnResultRecord(c.Now), Dropped: c.Dropped}
}

func loadCorrection(c correctionRecord) domain.Correction {
	return domain.Correction{Round: c.Round, Was: domain.TurnResult(c.Was), Now: domain.TurnResult(c.Now), Dropped: c.Dropped}
}

func storeSetup(s domain.Setup) setupRecord {
	return setupRecord{
		HostID: s.HostID, Rules: rulesRecord(s.Rules), Seats: each(s.Seats, storeSeat), FirstSeat: s.FirstSeat,
		SeedHash: s.SeedHash, ExternalID: s.ExternalID, PlayedAt: storePlayedAt(s.PlayedAt), Matched: s.Matched,
		LeagueID: s.LeagueID, LeagueRound: s.LeagueRound, IsRematch: s.IsRematch, Strangers: s.Strangers,
		LeagueTable: s.LeagueTable, HasLeagueRules: s.HasLeagueRules, IsDay: s.IsDay,
	}
}

func loadSetup(s setupRecord) domain.Setup {
	return domain.Setup{
		HostID: s.HostID, Rules: domain.Rules(s.Rules), Seats: each(s.Seats, loadSeat), FirstSeat: s.FirstSeat,
		SeedHash: s.SeedHash, ExternalID: s.ExternalID, PlayedAt: loadPlayedAt(s.PlayedAt), Matched: s.Matched,
		LeagueID: s.LeagueID, LeagueRound: s.LeagueRound, IsRematch: s.IsRematch, Strangers: s.Strangers,
		LeagueTable: s.LeagueTable, HasLeagueRules: s.HasLeagueRules, IsDay: s.IsDay,
	}
}

func storePlay(p domain.Play) playRecord {
	return playRecord{
		Status: p.Status, Turn: storeTurn(p.Turn), LastRoll: (*lastRollRecord)(p.LastRoll),
		Sides:     each(p.Sides, func(s domain.Side) sideRecord { return sideRecord(s) }),
		Tallies:   each(p.Tallies, func(t domain.Tally) tallyRecord { return tallyRecord(t) }),
		LastTurns: p.LastTurns, TurnsLeft: p.TurnsLeft, Winners: p.Winners, Reason: p.Reason, UndoTo: p.UndoTo,
		JustCorrected: p.JustCorrected,
	}
}

func loadPlay(p playRecord) domain.Play {
	return domain.Play{
		Status: p.Status, Turn: loadTurn(p.Turn), LastRoll: (*domain.LastRoll)(p.LastRoll),
		Sides:     each(p.Sides, func(s sideRecord) domain.Side { return domain.Side(s) }),
		Tallies:   each(p.Tallies, func(t tallyRecord) domain.Tally { return domain.Tally(t) }),
		LastTurns: p.LastTurns, TurnsLeft: p.TurnsLeft, Winners: p.Winners, Reason: p.Reason, UndoTo: p.UndoTo,
		JustCorrected: p.JustCorrected,
	}
}

func storeTurn(t domain.Turn) turnRecord {
	return turnRecord{
		Seat: t.Seat, Round: t.Round, Total: t.Total, RollCount: t.RollCount, Committed: t.Committed, LastTurn: t.LastTurn,
		MinDice: t.MinDice, MaxDice: t.MaxDice, MustAnnounce: t.MustAnnounce, Deadline: Millis(t.Deadline),
	}
}

func loadTurn(t turnRecord) domain.Turn {
	return domain.Turn{
		Seat: t.Seat, Round: t.Round, Total: t.Total, RollCount: t.RollCount, Committed: t.Committed, LastTurn: t.LastTurn,
		MinDice: t.MinDice, MaxDice: t.MaxDice, MustAnnounce: t.MustAnnounce, Deadline: TimeOf(t.Deadline),
	}
}

// A conversion between struct types stops compiling when the domain gains a field, so none is lost unnoticed.
func storeSeat(s domain.Seat) seatRecord { return seatRecord(s) }
func loadSeat(s seatRecord) domain.Seat  { return domain.Seat(s) }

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
