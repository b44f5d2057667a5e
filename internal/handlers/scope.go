package handlers

import (
	"context"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
)

func scopeOf(ctx context.Context) domain.Scope { return middleware.InfoOf(ctx).Account.Scope }

// holdToLeague wraps every operation, so a token for one league is refused each that is not known to be about it.
func (s *Server) holdToLeague(next api.StrictHandlerFunc, _ string) api.StrictHandlerFunc {
	return func(c echo.Context, request any) (any, error) {
		scope := scopeOf(c.Request().Context())
		if scope.LeagueID == "" {
			return next(c, request)
		}
		leagueID, err := s.leagueOf(c, request)
		if err != nil {
			return nil, err
		}
		if err := scope.PermitLeague(leagueID); err != nil {
			return nil, err
		}
		return next(c, request)
	}
}

// leagueOf gives the league that a request is about, or "". A game never changes its league, so this cannot go stale.
func (s *Server) leagueOf(c echo.Context, request any) (string, error) {
	ctx := c.Request().Context()
	switch r := request.(type) {
	case api.CreateGameRequestObject:
		return valueOr(r.Body.LeagueID, ""), nil
	case api.PutResultRequestObject:
		return valueOr(r.Body.LeagueID, ""), nil
	case api.ListGamesRequestObject, api.ExportGamesRequestObject,
		api.ImportSheetRequestObject, api.ImportSeasonRequestObject:
		return c.QueryParam("league_id"), nil
	case api.GetMeRequestObject, api.ReplaceTokenRequestObject, api.ListVariantsRequestObject,
		api.ListStrategiesRequestObject, api.GetOddsRequestObject, api.GetAdviceRequestObject,
		api.SimulateRequestObject, api.GetLeaderboardRequestObject:
		return scopeOf(ctx).LeagueID, nil // these tell nothing of any game
	}
	switch {
	case strings.HasPrefix(c.Path(), "/v1/leagues/:id"):
		return c.Param("id"), nil
	case strings.HasPrefix(c.Path(), "/v1/games/:id"):
		result, err := s.View.Game(ctx, c.Param("id"))
		if err != nil {
			return "", err
		}
		return result.Game.LeagueID, nil
	default:
		return "", nil
	}
}

// narrowToScope takes from a game that is shown to a scoped token what would let it do more.
func narrowToScope(ctx context.Context, game *domain.Game, shown *api.Game) {
	scope, account := scopeOf(ctx), playerID(ctx)
	if scope.Level == domain.FullScope || shown.You == nil {
		return
	}
	if scope.PermitGame(&game.Setup, account) != nil {
		shown.JoinCode = nil
	}
	shown.You.Actions = slices.DeleteFunc(shown.You.Actions, func(action string) bool {
		return !scope.AllowsAction(&game.Setup, account, domain.Action(action))
	})
}
