package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

// PutResult makes the host's game with an external id match a score pad's.
func (s *Server) PutResult(ctx context.Context, r api.PutResultRequestObject) (api.PutResultResponseObject, error) {
	if err := domain.CheckExternalID("external_id", r.ExternalID); err != nil {
		return nil, err
	}
	league, err := s.leagueToJoin(ctx, r.Body.LeagueID)
	if err != nil {
		return nil, err
	}
	mirror, err := wire.Mirror(r.ExternalID, r.Body, domain.RulesOf(league))
	if err != nil {
		return nil, err
	}
	admit := func(game *domain.Game) error {
		cost, ofBody := rewindCost(game), middleware.BodyCost(len(middleware.InfoOf(ctx).Body))
		cost.Time, cost.Memory = cost.Time+ofBody.Time, cost.Memory+ofBody.Memory
		return s.Guard.Admit(ctx, cost)
	}
	result, isNew, err := s.Referee.Mirror(ctx, referee.MirrorRequest{
		Caller: requestOf(ctx, nil, nil).Caller, Mirror: mirror, League: league, Revision: r.Body.Revision, Admit: admit,
	})
	switch {
	case err != nil:
		return nil, err
	case isNew:
		return api.PutResult201JSONResponse{NewGameJSONResponse: created(ctx, result)}, nil
	default:
		return api.PutResult200JSONResponse{CurrentGameJSONResponse: current(ctx, result)}, nil
	}
}
