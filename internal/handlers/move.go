package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// CommitRoll announces a roll.
func (s *Server) CommitRoll(ctx context.Context, r api.CommitRollRequestObject) (api.CommitRollResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	command := domain.Commit{DiceCount: wire.Value(r.Body.DiceCount)}
	result, err := s.referee.Play(ctx, request, r.ID, command)
	if err != nil {
		return nil, err
	}
	return api.CommitRoll200JSONResponse{Body: moved(ctx, result), Headers: api.CommitRoll200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Roll rolls the dice, or takes their faces.
func (s *Server) Roll(ctx context.Context, r api.RollRequestObject) (api.RollResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	command := domain.Roll{Faces: r.Body.Faces, DiceCount: wire.Value(r.Body.DiceCount), ClientSeed: wire.Value(r.Body.ClientSeed)}
	result, err := s.referee.Play(ctx, request, r.ID, command)
	if err != nil {
		return nil, err
	}
	return api.Roll200JSONResponse{Body: moved(ctx, result), Headers: api.Roll200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Hold banks the turn total.
func (s *Server) Hold(ctx context.Context, r api.HoldRequestObject) (api.HoldResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	result, err := s.referee.Play(ctx, request, r.ID, domain.Hold{})
	if err != nil {
		return nil, err
	}
	return api.Hold200JSONResponse{Body: moved(ctx, result), Headers: api.Hold200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// ReportTurn takes a whole turn.
func (s *Server) ReportTurn(ctx context.Context, r api.ReportTurnRequestObject) (api.ReportTurnResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	command := domain.WholeTurn{Rolls: r.Body.Rolls, Points: r.Body.Points, Wiped: wire.Value(r.Body.Wiped)}
	result, err := s.referee.Play(ctx, request, r.ID, command)
	if err != nil {
		return nil, err
	}
	return api.ReportTurn200JSONResponse{Body: moved(ctx, result), Headers: api.ReportTurn200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Resign takes a seat out of the game.
func (s *Server) Resign(ctx context.Context, r api.ResignRequestObject) (api.ResignResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	result, err := s.referee.Play(ctx, request, r.ID, domain.Resign{})
	if err != nil {
		return nil, err
	}
	return api.Resign200JSONResponse{Body: moved(ctx, result), Headers: api.Resign200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// StartGame starts without the open seats.
func (s *Server) StartGame(ctx context.Context, r api.StartGameRequestObject) (api.StartGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	result, err := s.referee.Play(ctx, request, r.ID, domain.Start{})
	if err != nil {
		return nil, err
	}
	return api.StartGame200JSONResponse{Body: moved(ctx, result), Headers: api.StartGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// LeaveGame opens a seat again.
func (s *Server) LeaveGame(ctx context.Context, r api.LeaveGameRequestObject) (api.LeaveGameResponseObject, error) {
	request := seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat)
	result, err := s.referee.Play(ctx, request, r.ID, domain.Leave{})
	if err != nil {
		return nil, err
	}
	return api.LeaveGame200JSONResponse{Body: moved(ctx, result), Headers: api.LeaveGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// AbandonGame ends the caller's game early.
func (s *Server) AbandonGame(ctx context.Context, r api.AbandonGameRequestObject) (api.AbandonGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	result, err := s.referee.Play(ctx, request, r.ID, domain.Abandon{Reason: domain.ByHost})
	if err != nil {
		return nil, err
	}
	return api.AbandonGame200JSONResponse{Body: moved(ctx, result), Headers: api.AbandonGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// AbandonAnyGame ends any game, for the operator.
func (s *Server) AbandonAnyGame(ctx context.Context, r api.AbandonAnyGameRequestObject) (api.AbandonAnyGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	request.IsService = true // the middleware has checked the operator's key
	result, err := s.referee.Play(ctx, request, r.ID, domain.Abandon{Reason: domain.ByOperator})
	if err != nil {
		return nil, err
	}
	return api.AbandonAnyGame200JSONResponse{Body: moved(ctx, result), Headers: api.AbandonAnyGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

func moved(ctx context.Context, result view.Result) api.MoveResult {
	return api.MoveResult{Game: showGame(ctx, result), Events: wire.Events(result.Game, result.Events, result.People)}
}
