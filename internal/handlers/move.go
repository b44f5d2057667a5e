package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

// CommitRoll announces a roll.
func (s *Server) CommitRoll(ctx context.Context, r api.CommitRollRequestObject) (api.CommitRollResponseObject, error) {
	result, err := s.referee.Move(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, r.Body.Seat, func(seat int) domain.Command {
		return domain.Commit{Seat: seat, DiceCount: wire.Value(r.Body.DiceCount)}
	})
	if err != nil {
		return nil, err
	}
	return api.CommitRoll200JSONResponse{Body: moved(ctx, result), Headers: api.CommitRoll200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Roll rolls the dice, or takes their faces.
func (s *Server) Roll(ctx context.Context, r api.RollRequestObject) (api.RollResponseObject, error) {
	result, err := s.referee.Move(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, r.Body.Seat, func(seat int) domain.Command {
		return domain.Roll{Seat: seat, Faces: r.Body.Faces, DiceCount: wire.Value(r.Body.DiceCount), ClientSeed: wire.Value(r.Body.ClientSeed)}
	})
	if err != nil {
		return nil, err
	}
	return api.Roll200JSONResponse{Body: moved(ctx, result), Headers: api.Roll200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Hold banks the turn total.
func (s *Server) Hold(ctx context.Context, r api.HoldRequestObject) (api.HoldResponseObject, error) {
	result, err := s.referee.Move(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, r.Body.Seat, func(seat int) domain.Command {
		return domain.Hold{Seat: seat}
	})
	if err != nil {
		return nil, err
	}
	return api.Hold200JSONResponse{Body: moved(ctx, result), Headers: api.Hold200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// ReportTurn takes a whole turn.
func (s *Server) ReportTurn(ctx context.Context, r api.ReportTurnRequestObject) (api.ReportTurnResponseObject, error) {
	result, err := s.referee.Move(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, r.Body.Seat, func(seat int) domain.Command {
		return domain.WholeTurn{Seat: seat, Rolls: r.Body.Rolls, Points: r.Body.Points, Wiped: wire.Value(r.Body.Wiped)}
	})
	if err != nil {
		return nil, err
	}
	return api.ReportTurn200JSONResponse{Body: moved(ctx, result), Headers: api.ReportTurn200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Resign takes a seat out of the game.
func (s *Server) Resign(ctx context.Context, r api.ResignRequestObject) (api.ResignResponseObject, error) {
	result, err := s.referee.Resign(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, r.Body.Seat)
	if err != nil {
		return nil, err
	}
	return api.Resign200JSONResponse{Body: moved(ctx, result), Headers: api.Resign200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// Undo takes back the last entry.
func (s *Server) Undo(ctx context.Context, r api.UndoRequestObject) (api.UndoResponseObject, error) {
	result, err := s.referee.Undo(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID)
	if err != nil {
		return nil, err
	}
	return api.Undo200JSONResponse{Body: moved(ctx, result), Headers: api.Undo200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// StartGame starts without the open seats.
func (s *Server) StartGame(ctx context.Context, r api.StartGameRequestObject) (api.StartGameResponseObject, error) {
	result, err := s.referee.Start(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID)
	if err != nil {
		return nil, err
	}
	return api.StartGame200JSONResponse{Body: moved(ctx, result), Headers: api.StartGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// LeaveGame opens a seat again.
func (s *Server) LeaveGame(ctx context.Context, r api.LeaveGameRequestObject) (api.LeaveGameResponseObject, error) {
	result, err := s.referee.Leave(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, r.Body.Seat)
	if err != nil {
		return nil, err
	}
	return api.LeaveGame200JSONResponse{Body: moved(ctx, result), Headers: api.LeaveGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// AbandonGame ends the caller's game early.
func (s *Server) AbandonGame(ctx context.Context, r api.AbandonGameRequestObject) (api.AbandonGameResponseObject, error) {
	result, err := s.referee.Abandon(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID)
	if err != nil {
		return nil, err
	}
	return api.AbandonGame200JSONResponse{Body: moved(ctx, result), Headers: api.AbandonGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

// AbandonAnyGame ends any game, for the operator.
func (s *Server) AbandonAnyGame(ctx context.Context, r api.AbandonAnyGameRequestObject) (api.AbandonAnyGameResponseObject, error) {
	result, err := s.referee.AbandonAsOperator(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID)
	if err != nil {
		return nil, err
	}
	return api.AbandonAnyGame200JSONResponse{Body: moved(ctx, result), Headers: api.AbandonAnyGame200ResponseHeaders{ETag: etag(ctx, result)}}, nil
}

func moved(ctx context.Context, result referee.Result) api.MoveResult {
	return api.MoveResult{Game: view(ctx, result), Events: wire.Events(result.Events, result.Names)}
}
