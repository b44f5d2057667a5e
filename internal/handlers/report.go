package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/account"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/wire"
)

// CreateReport tells the operator of a player.
func (s *Server) CreateReport(ctx context.Context, r api.CreateReportRequestObject) (api.CreateReportResponseObject, error) {
	info := middleware.InfoOf(ctx)
	report := account.Report{AccountID: r.Body.PlayerID, GameID: wire.Value(r.Body.GameID), Reason: r.Body.Reason}
	report, err := s.config.Accounts.Report(ctx, info.Player.ID, report, info.Key)
	return api.CreateReport201JSONResponse(showReport(report)), err
}

func showReport(r account.Report) api.Report {
	return api.Report{
		ID: r.PublicID, PlayerID: r.AccountID, GameID: wire.Optional(r.GameID), Reason: r.Reason, Status: r.Status, CreatedAt: r.CreatedAt.UTC(),
	}
}
