package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// CommitRoll announces a roll.
func (s *Server) CommitRoll(ctx context.Context, r api.CommitRollRequestObject) (api.CommitRollResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	command := domain.Commit{DiceCount: wire.Value(r.Body.DiceCount)}
	return s.play(ctx, request, r.ID, command)
}

// Roll rolls the dice, or takes their faces.
func (s *Server) Roll(ctx context.Context, r api.RollRequestObject) (api.RollResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	command := domain.Roll{Faces: r.Body.Faces, DiceCount: wire.Value(r.Body.DiceCount), ClientSeed: wire.Value(r.Body.ClientSeed)}
	return s.play(ctx, request, r.ID, command)
}

// Hold banks the turn total.
func (s *Server) Hold(ctx context.Context, r api.HoldRequestObject) (api.HoldResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	return s.play(ctx, request, r.ID, domain.Hold{})
}

// ReportTurn takes a whole turn.
func (s *Server) ReportTurn(ctx context.Context, r api.ReportTurnRequestObject) (api.ReportTurnResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	command := domain.WholeTurn{Rolls: r.Body.Rolls, Points: r.Body.Points, Wiped: wire.Value(r.Body.Wiped)}
	return s.play(ctx, request, r.ID, command)
}

// Resign takes a seat out of the game.
func (s *Server) Resign(ctx context.Context, r api.ResignRequestObject) (api.ResignResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	return s.play(ctx, request, r.ID, domain.Resign{})
}

// StartGame starts without the open seats.
func (s *Server) StartGame(ctx context.Context, r api.StartGameRequestObject) (api.StartGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	return s.play(ctx, request, r.ID, domain.Start{})
}

// LeaveGame opens a seat again.
func (s *Server) LeaveGame(ctx context.Context, r api.LeaveGameRequestObject) (api.LeaveGameResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	return s.play(ctx, request, r.ID, domain.Leave{})
}

// AbandonGame ends the caller's game early.
func (s *Server) AbandonGame(ctx context.Context, r api.AbandonGameRequestObject) (api.AbandonGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	return s.play(ctx, request, r.ID, domain.Abandon{Reason: domain.ByHost})
}

// AbandonAnyGame ends any game, for the operator.
func (s *Server) AbandonAnyGame(ctx context.Context, r api.AbandonAnyGameRequestObject) (api.AbandonAnyGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	request.IsService = true // the middleware has checked the operator's key
	return s.play(ctx, request, r.ID, domain.Abandon{Reason: domain.ByOperator})
}

// AcceptInvitation takes the seats that are kept for the caller.
func (s *Server) AcceptInvitation(ctx context.Context, r api.AcceptInvitationRequestObject) (api.AcceptInvitationResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	return s.play(ctx, request, r.ID, domain.Accept{})
}

// DeclineInvitation opens the seats that are kept for the caller.
func (s *Server) DeclineInvitation(ctx context.Context, r api.DeclineInvitationRequestObject) (api.DeclineInvitationResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	return s.play(ctx, request, r.ID, domain.Decline{})
}
