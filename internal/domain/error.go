package domain

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Code names a kind of refusal. Programs depend on the values, so they never change.
type Code string

// The refusals that callers can meet, from any layer.
const (
	InvalidRequest       Code = "invalid_request"
	Unauthenticated      Code = "unauthenticated"
	Forbidden            Code = "forbidden"
	NotFound             Code = "not_found"
	MethodNotAllowed     Code = "method_not_allowed"
	UnsupportedMediaType Code = "unsupported_media_type"
	Internal             Code = "internal"
	NotYourTurn          Code = "not_your_turn"
	RollIsCommitted      Code = "roll_committed"
	RollNotCommitted     Code = "roll_not_committed"
	NothingToHold        Code = "nothing_to_hold"
	TurnInProgress       Code = "turn_in_progress"
	GameNotStarted       Code = "game_not_started"
	GameHasStarted       Code = "game_started"
	GameOver             Code = "game_over"
	GameNotOver          Code = "game_not_over"
	GameFull             Code = "game_full"
	GameShared           Code = "game_shared"
	GameRated            Code = "game_rated"
	GameNotRated         Code = "game_not_rated"
	PlayerAway           Code = "player_away"
	GameDamaged          Code = "game_damaged"
	RulesLocked          Code = "rules_locked"
	NothingToUndo        Code = "nothing_to_undo"
	UndoNotAllowed       Code = "undo_not_allowed"
	AdviceOff            Code = "advice_off"
	ExternalIDTaken      Code = "external_id_taken"
	IdentityTaken        Code = "identity_taken"
	QuotaReached         Code = "quota_reached"
	VersionMismatch      Code = "version_mismatch"
	TooLarge             Code = "too_large"
	RateLimited          Code = "rate_limited"
	Unavailable          Code = "unavailable"
	WrongDice            Code = "wrong_dice"
	ImpossibleTurn       Code = "impossible_turn"
	CursorExpired        Code = "cursor_expired"
	CorrectionEndsGame   Code = "correction_ends_game"
	RoundInProgress      Code = "round_in_progress"
	RoundClosed          Code = "round_closed"
	InvalidSheet         Code = "invalid_sheet"
	IdempotencyKeyReused Code = "idempotency_key_reused"
	WebhookURLRefused    Code = "webhook_url_refused"
	Banned               Code = "banned"
	NameRefused          Code = "name_refused"
)

// Codes lists every code.
func Codes() []Code {
	return []Code{
		InvalidRequest, Unauthenticated, Forbidden, NotFound, MethodNotAllowed, UnsupportedMediaType, Internal,
		NotYourTurn, RollIsCommitted, RollNotCommitted, NothingToHold, TurnInProgress, GameNotStarted,
		GameHasStarted, GameOver, GameNotOver, GameFull, GameShared, GameRated, RulesLocked, NothingToUndo,
		UndoNotAllowed, AdviceOff, IdentityTaken, QuotaReached, VersionMismatch, TooLarge, RateLimited, Unavailable,
		CursorExpired, WrongDice, ImpossibleTurn, InvalidSheet, IdempotencyKeyReused, WebhookURLRefused,
		CorrectionEndsGame, RoundInProgress, Banned, NameRefused, GameDamaged, GameNotRated, PlayerAway,
		ExternalIDTaken,
		RoundClosed,
	}
}

// Error is a refusal: a code for programs and a detail for people. Any other
// error is a failure of the service, and its text is not shown to callers.
type Error struct {
	Code   Code
	Detail string
	// Faults point at the parts of a request or a sheet that are wrong.
	Faults []Fault
	// CurrentVersion goes with VersionMismatch.
	CurrentVersion int
	// RetryAfter may go with RateLimited and Unavailable.
	RetryAfter time.Duration

	// A game knows accounts by id only, so a detail about a seat holds
	// namePlaceholder until Named fills it in.
	aboutSeat bool
	seat      int
}

// Fault is one wrong part of a request (Field) or of a sheet (Row and Column). An import's warnings have the same parts.
type Fault struct {
	Field  string // a JSON pointer into the body, or a parameter's name
	Row    int    // from 1, as a spreadsheet counts
	Column string
	Game   string // in a sheet of many games
	Code   string // what an app can offer to do about a sheet, if anything
	Detail string
}

const namePlaceholder = "{name}"

func (e *Error) Error() string {
	return e.Named(func(seat int) string { return fmt.Sprintf("Seat %d", seat) }).Detail
}

// IsAboutSeat reports whether the error speaks of a seat, whose name [Error.Named] fills in.
func (e *Error) IsAboutSeat() bool { return e.aboutSeat }

// Named returns the error with the seat that it speaks of called by its name.
func (e *Error) Named(name func(seat int) string) *Error {
	if !e.aboutSeat {
		return e
	}
	return &Error{Code: e.Code, Detail: strings.Replace(e.Detail, namePlaceholder, name(e.seat), 1)}
}

// Refuse makes an [*Error].
func Refuse(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Invalid makes an InvalidRequest error from one or more faults.
func Invalid(faults ...Fault) *Error {
	detail := faults[0].Detail
	if more := len(faults) - 1; more > 0 {
		detail += fmt.Sprintf(" (And %d more: see errors.)", more)
	}
	return &Error{Code: InvalidRequest, Detail: detail, Faults: faults}
}

// InvalidField makes an InvalidRequest error about one field.
func InvalidField(field, format string, args ...any) *Error {
	return Invalid(Fault{Field: field, Detail: fmt.Sprintf(format, args...)})
}

// CodeOf gives the code of a refusal, Internal for any other error and "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return Internal
}

func refuseSeat(code Code, seat int, format string, args ...any) *Error {
	refusal := Refuse(code, format, args...)
	refusal.aboutSeat, refusal.seat = true, seat
	return refusal
}

// faults collects everything that is wrong with a request, so that one reply can say it all.
type faults []Fault

func (f *faults) add(field, format string, args ...any) {
	*f = append(*f, Fault{Field: field, Detail: fmt.Sprintf(format, args...)})
}

func (f faults) err() error {
	if len(f) == 0 {
		return nil
	}
	return Invalid(f...)
}
