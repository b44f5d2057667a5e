package handlers

import (
	"context"
	"net/http"
	"strings"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

// play has the referee judge a command.
func (s *Server) play(ctx context.Context, request referee.Request, gameID string, command domain.Command) (moved, error) {
	result, err := s.Referee.Play(ctx, request, gameID, command)
	if err != nil {
		return moved{}, err
	}
	tag := etag(ctx, result)
	if prefersMinimal(ctx) {
		return moved{api.Roll204Response{Headers: api.MovedResponseHeaders{ETag: tag}}}, nil
	}
	var reply api.Roll200JSONResponse
	reply.Body.Game = showGame(ctx, result)
	reply.Body.Events = wire.Events(result.Game, result.Events, result.People)
	reply.Headers.ETag = tag
	return moved{reply}, nil
}

// prefersMinimal reports whether return=minimal is among the request's preferences, as RFC 7240 lists them.
func prefersMinimal(ctx context.Context) bool {
	for preference := range strings.SplitSeq(middleware.InfoOf(ctx).Echo.Request().Header.Get("Prefer"), ",") {
		preference, _, _ = strings.Cut(preference, ";")
		name, value, _ := strings.Cut(preference, "=")
		if strings.EqualFold(strings.TrimSpace(name), "return") {
			return strings.Trim(value, ` "`) == "minimal"
		}
	}
	return false
}

// moved is the response to a roll, which the contract gives to every other command too.
type moved struct{ api.RollResponseObject }

func (m moved) VisitCommitRollResponse(w http.ResponseWriter) error  { return m.VisitRollResponse(w) }
func (m moved) VisitHoldResponse(w http.ResponseWriter) error        { return m.VisitRollResponse(w) }
func (m moved) VisitReportTurnResponse(w http.ResponseWriter) error  { return m.VisitRollResponse(w) }
func (m moved) VisitResignResponse(w http.ResponseWriter) error      { return m.VisitRollResponse(w) }
func (m moved) VisitStartGameResponse(w http.ResponseWriter) error   { return m.VisitRollResponse(w) }
func (m moved) VisitLeaveGameResponse(w http.ResponseWriter) error   { return m.VisitRollResponse(w) }
func (m moved) VisitAbandonGameResponse(w http.ResponseWriter) error { return m.VisitRollResponse(w) }
func (m moved) VisitAbandonAnyGameResponse(w http.ResponseWriter) error {
	return m.VisitRollResponse(w)
}
func (m moved) VisitUndoResponse(w http.ResponseWriter) error        { return m.VisitRollResponse(w) }
func (m moved) VisitCorrectTurnResponse(w http.ResponseWriter) error { return m.VisitRollResponse(w) }
func (m moved) VisitFinishGameResponse(w http.ResponseWriter) error  { return m.VisitRollResponse(w) }
func (m moved) VisitAcceptInvitationResponse(w http.ResponseWriter) error {
	return m.VisitRollResponse(w)
}
func (m moved) VisitDeclineInvitationResponse(w http.ResponseWriter) error {
	return m.VisitRollResponse(w)
}

// requestOf gives the terms of a write: who asks, with what key, and at what version.
func requestOf(ctx context.Context, ifMatch *string, expectedVersion *int) referee.Request {
	info := middleware.InfoOf(ctx)
	request := referee.Request{Caller: domain.Caller{AccountID: info.Account.ID, Scope: info.Account.Scope}, Key: info.Key}
	if ifMatch != nil || expectedVersion != nil {
		request.Expects = func(game *domain.Game, history string) bool {
			return matches(ifMatch, game, history) && (expectedVersion == nil || *expectedVersion == game.Version)
		}
	}
	return request
}

// seatRequestOf is requestOf for a write that may name a seat.
func seatRequestOf(ctx context.Context, ifMatch *string, expectedVersion, seat *int) referee.Request {
	request := requestOf(ctx, ifMatch, expectedVersion)
	request.Seat = seat
	return request
}
