package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/account"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// GetPlayerStats gives an account's figures.
func (s *Server) GetPlayerStats(ctx context.Context, r api.GetPlayerStatsRequestObject) (api.GetPlayerStatsResponseObject, error) {
	if r.ID == "me" {
		r.ID = playerID(ctx)
		if r.ID == "" {
			return nil, domain.Refuse(domain.Unauthenticated, "Send your token, or name the player by id.")
		}
	}
	if err := s.guard.Admit(ctx, historyCost()); err != nil {
		return nil, err
	}
	stats, err := s.config.Accounts.Stats(ctx, r.ID)
	return api.GetPlayerStats200JSONResponse{
		PlayerID: stats.ID, Name: stats.Name, Rating: stats.Rating, Games: stats.Games, Wins: stats.Wins, Turns: stats.Turns, Busts: stats.Busts,
		BustRate: stats.BustRate(), AverageTurn: stats.AverageTurn(), BestTurn: stats.BestTurn, LongestRun: stats.LongestRun,
	}, err
}

// GetLeaderboard gives the best rated accounts.
func (s *Server) GetLeaderboard(ctx context.Context, r api.GetLeaderboardRequestObject) (api.GetLeaderboardResponseObject, error) {
	if err := s.guard.Admit(ctx, rowsCost(valueOr(r.Params.Limit, defaultPage))); err != nil {
		return nil, err
	}
	ratings, err := s.config.Accounts.Leaderboard(ctx, valueOr(r.Params.Limit, defaultPage))
	items := make([]api.Rating, len(ratings))
	for i, r := range ratings {
		items[i] = api.Rating{Rank: i + 1, PlayerID: r.AccountID, Name: r.Name, Rating: r.Rating, Games: r.Games, Wins: r.Wins}
	}
	return api.GetLeaderboard200JSONResponse{Items: items}, err
}

// GetStandings gives the caller's league table.
func (s *Server) GetStandings(ctx context.Context, r api.GetStandingsRequestObject) (api.GetStandingsResponseObject, error) {
	if err := s.guard.Admit(ctx, historyCost()); err != nil {
		return nil, err
	}
	table, err := s.config.Accounts.Standings(ctx, playerID(ctx), period(r.Params.From, r.Params.To))
	return api.GetStandings200JSONResponse{Items: wire.Each(table, func(s account.Standing) api.Standing {
		return api.Standing{
			Rank: s.Rank, Name: s.Name, PlayerID: wire.Optional(s.AccountID), ExternalID: wire.Optional(s.ExternalID),
			Games: s.Games, Wins: s.Wins, Turns: s.Turns, Busts: s.Busts,
			BustRate: s.BustRate(), AverageTurn: s.AverageTurn(), BestTurn: s.BestTurn, LongestRun: s.LongestRun, TotalScore: s.Score,
		}
	})}, err
}
