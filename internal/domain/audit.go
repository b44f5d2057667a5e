package domain

import "fmt"

// AuditError names the first event of a log that is wrong.
type AuditError struct {
	Version int
	Why     error
}

func (e *AuditError) Error() string { return fmt.Sprintf("event %d is wrong: %v", e.Version, e.Why) }
func (e *AuditError) Unwrap() error { return e.Why }

// Audit replays a log that is not trusted. It works out which command each
// move was, decides that again with the given dice, and passes each event that
// should follow to compare, with the index at which the log should have it. It
// returns the game that the log leads to, or an [*AuditError].
func Audit(log []Event, dice Dice, compare func(index int, want *Event) error) (Game, error) {
	var past history
	for past.now.Version < len(log) {
		at := past.now.Version
		if log[at].Version != at+1 {
			return Game{}, &AuditError{at + 1, fmt.Errorf("it is missing, and version %d stands in its place", log[at].Version)}
		}
		events, err := past.decideAgain(log[at:], dice)
		if err != nil {
			return Game{}, &AuditError{at + 1, err}
		}
		for i := range events {
			if at+i == len(log) {
				return Game{}, &AuditError{at + i + 1, fmt.Errorf("the log stops where %s should follow", events[i].Type)}
			}
			if err := compare(at+i, &events[i]); err != nil {
				return Game{}, &AuditError{at + i + 1, err}
			}
		}
		past.add(events)
	}
	return past.now, nil
}

// history is a replay that can go back to an earlier version without starting again.
type history struct {
	now         Game
	events      []Event
	checkpoints []Game
}

func (h *history) add(events []Event) {
	const checkpointEvery = 64
	if len(h.checkpoints) == 0 || h.now.Version-h.checkpoints[len(h.checkpoints)-1].Version >= checkpointEvery {
		h.checkpoints = append(h.checkpoints, h.now)
	}
	h.now = Apply(h.now, events...)
	h.events = append(h.events, events...)
}

func (h *history) at(version int) Game {
	last := len(h.checkpoints) - 1
	for h.checkpoints[last].Version > version {
		last--
	}
	from := h.checkpoints[last]
	return Apply(from, h.events[from.Version:version]...)
}

func (h *history) decideAgain(rest []Event, dice Dice) ([]Event, error) {
	first := &rest[0]
	if (first.Type == GameCreated) != (h.now.Version == 0) {
		return nil, fmt.Errorf("a log has one %s, at its start", GameCreated)
	}
	command := h.commandOf(rest)
	if command == nil {
		return nil, fmt.Errorf("no move begins with this %q", first.Type)
	}
	events, err := Decide(h.now, command, first.At, dice)
	if err != nil {
		return nil, fmt.Errorf("the rules refuse this %s: %w", first.Type, err)
	}
	if len(events) == 0 {
		return nil, fmt.Errorf("nothing calls for this %s", first.Type)
	}
	return events, nil
}

// commandOf gives the command that would make the first events of rest, or nil.
func (h *history) commandOf(rest []Event) Command {
	e := &rest[0]
	switch {
	case e.Type == GameCreated && e.Setup != nil:
		return Create{ID: e.GameID, Setup: *e.Setup, Origin: FromLog}
	case e.Type == RulesChanged && e.Rules != nil:
		r := e.Rules
		patch := RulesPatch{&r.Variant, &r.Target, &r.Ending, &r.Dice, &r.AnnounceRolls, &r.MoveSeconds, &r.Advice, &r.Rated}
		return ChangeRules{Patch: patch, leavesSeats: true}
	case e.Type == PlayerJoined:
		return Join{AccountID: e.AccountID, Seat: &e.Seat, isKnown: true}
	case e.Type == PlayerLeft && e.AccountID != "":
		return reopenSeat{seat: e.Seat}
	case e.Type == PlayerLeft:
		return Leave{Seat: e.Seat, reason: e.Reason, keepsExternalID: !e.ClearsExternalID}
	case e.Type == GameStarted:
		return StartGathered{}
	case e.Type == RollCommitted:
		return Commit{Seat: e.Seat, DiceCount: e.DiceCount}
	case e.Type == Rolled, e.Type == TurnEnded:
		return h.now.turnCommandOf(rest)
	case e.Type == Resigned && e.Reason != ClockRanOut:
		return Resign{Seat: e.Seat, Reason: e.Reason}
	case e.Type == Undone && e.Reason == Mirrored:
		return Rewind{ToVersion: e.ToVersion, Log: h.events}
	case e.Type == Undone:
		return Undo{Earlier: h.at(h.now.UndoTo), Log: h.events}
	case e.Type == Corrected && e.Correction != nil:
		now := e.Correction.Now
		turn := WholeTurn{Seat: e.Seat, Rolls: now.Rolls, Points: &now.Points, Wiped: now.Outcome == Wiped}
		return Correct{Round: e.Correction.Round, Turn: turn, DropLater: true, By: e.AccountID, Log: h.events}
	case e.Type == GameAmended && e.HostID != "":
		return PassTo{HostID: e.HostID}
	case e.Type == GameAmended:
		return amendmentOf(e)
	case e.Reason == Bell:
		return RingBell{}
	case e.Type == GameAbandoned:
		return Abandon{Reason: e.Reason}
	case e.Type == Reseeded && e.Promise != nil:
		return Reseed{SeedHash: e.Promise.SeedHash}
	case e.Type == RematchOffered:
		return OfferRematch{RematchID: e.RematchID}
	default:
		return nil
	}
}

// turnCommandOf tells a roll, a hold, a whole turn and a timeout apart, by how the move goes on.
func (g *Game) turnCommandOf(rest []Event) Command {
	var (
		rolls [][]int
		ended *Event
	)
	for i := range rest {
		if rest[i].Type == TurnEnded {
			ended = &rest[i]
		}
		if rest[i].Type != Rolled {
			break
		}
		rolls = append(rolls, rest[i].Faces)
		if rest[i].Turn != nil {
			break
		}
	}
	first := &rest[0]
	whole := ended != nil && g.Rules.Dice == TableDice && g.Turn.refusalOf(ActionWholeTurn) == ""
	switch {
	case ended != nil && ended.Reason == ClockRanOut:
		next := rest[len(rolls)+1:]
		return TimeOut{isLenient: len(next) == 0 || next[0].Type != Resigned || next[0].Reason != ClockRanOut}
	case whole && len(rolls) > 0:
		return WholeTurn{Seat: first.Seat, Rolls: rolls}
	case whole:
		return WholeTurn{Seat: first.Seat, Points: &ended.Points, Wiped: ended.Outcome == Wiped}
	case len(rolls) == 0:
		return Hold{Seat: first.Seat}
	case g.Rules.Dice == TableDice:
		return Roll{Seat: first.Seat, Faces: first.Faces}
	default:
		return Roll{Seat: first.Seat, DiceCount: len(first.Faces), ClientSeed: first.ClientSeed}
	}
}
