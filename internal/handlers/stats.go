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
	id, err := namedPlayer(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	stats, err := s.config.Accounts.Stats(ctx, id, domain.DiceKind(wire.Value(r.Params.Dice)))
	return api.GetPlayerStats200JSONResponse{
		PlayerID: stats.ID, Name: stats.Name, Rating: showProfile(stats.Profile).Rating,
		Games: stats.Games, Wins: stats.Wins, Turns: stats.Turns, Busts: stats.Busts,
		BustRate: stats.BustRate(), AverageTurn: stats.AverageTurn(), BestTurn: stats.BestTurn, LongestRun: stats.LongestRun,
	}, err
}

// standingsPage is the contract's default for the limit of a host's standings.
const standingsPage = 10_000

// GetStandings gives a page of the caller's league table.
func (s *Server) GetStandings(ctx context.Context, r api.GetStandingsRequestObject) (api.GetStandingsResponseObject, error) {
	alsoSatIn := wire.Value(r.Params.Scope) == api.GetStandingsParamsScopeAll
	table, next, err := s.config.Accounts.Standings(ctx, playerID(ctx), account.StandingsFilter{
		AlsoSatIn: alsoSatIn, Counted: counted(r.Params.From, r.Params.To, r.Params.Variant),
		Cursor: wire.Value(r.Params.Cursor), Limit: valueOr(r.Params.Limit, standingsPage),
	})
	return api.GetStandings200JSONResponse{NextCursor: wire.Optional(next), Items: wire.Each(table, func(s account.HostStanding) api.Standing {
		return api.Standing{
			Rank: s.Rank, Name: s.Name, PlayerID: wire.Optional(s.AccountID), ExternalID: wire.Optional(s.ExternalID),
			Games: s.Games, Wins: s.Wins, Turns: s.Turns, Busts: s.Busts,
			BustRate: s.BustRate(), AverageTurn: s.AverageTurn(), BestTurn: s.BestTurn, LongestRun: s.LongestRun, TotalScore: s.Score,
		}
	})}, err
}
