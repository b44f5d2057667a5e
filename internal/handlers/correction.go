package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// Undo takes back the last entry.
func (s *Server) Undo(ctx context.Context, r api.UndoRequestObject) (api.UndoResponseObject, error) {
	if err := s.admitRewind(ctx, r.ID, func(game *domain.Game) bool { return game.JustCorrected }); err != nil {
		return nil, err
	}
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	return s.play(ctx, request, r.ID, domain.Undo{})
}

// CorrectTurn replaces an earlier turn.
func (s *Server) CorrectTurn(ctx context.Context, r api.CorrectTurnRequestObject) (api.CorrectTurnResponseObject, error) {
	if err := s.admitRewind(ctx, r.ID, func(*domain.Game) bool { return true }); err != nil {
		return nil, err
	}
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	turn := domain.WholeTurn{Seat: r.Body.Seat, Rolls: r.Body.Rolls, Points: r.Body.Points, Wiped: wire.Value(r.Body.Wiped)}
	return s.play(ctx, request, r.ID, domain.Correct{Round: r.Body.Round, Turn: turn, DropLater: wire.Value(r.Body.DropLater)})
}

// admitRewind takes a request through the gate if it may read a game's whole log and enter much of it again.
func (s *Server) admitRewind(ctx context.Context, gameID string, rewinds func(*domain.Game) bool) error {
	result, err := s.View.Game(ctx, gameID)
	if err != nil || !rewinds(result.Game) {
		return err
	}
	return s.Guard.Admit(ctx, rewindCost(result.Game))
}

// FinishGame rings the bell.
func (s *Server) FinishGame(ctx context.Context, r api.FinishGameRequestObject) (api.FinishGameResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	return s.play(ctx, request, r.ID, domain.RingBell{})
}
