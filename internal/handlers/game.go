package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/tracing"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// defaultPage is the contract's default for limit, in all but a game's events.
const defaultPage = 50

// CreateGame launches a game.
func (s *Server) CreateGame(ctx context.Context, r api.CreateGameRequestObject) (api.CreateGameResponseObject, error) {
	league, err := s.leagueToJoin(ctx, r.Body.LeagueID)
	if err != nil {
		return nil, err
	}
	setup, err := wire.Setup(r.Body, domain.RulesOf(league))
	if err != nil {
		return nil, err
	}
	var result view.Result
	request := requestOf(ctx, nil, nil)
	if league == nil {
		result, err = s.Referee.Create(ctx, request, setup)
	} else {
		result, err = s.Referee.CreateInLeague(ctx, request, league, setup)
	}
	if err != nil {
		return nil, err
	}
	return api.CreateGame201JSONResponse{NewGameJSONResponse: created(ctx, result)}, nil
}

// GetGame shows a game, unless the caller's copy is current.
func (s *Server) GetGame(ctx context.Context, r api.GetGameRequestObject) (api.GetGameResponseObject, error) {
	result, err := s.View.Game(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	if tag := etag(ctx, result); unchanged(r.Params.IfNoneMatch, tag) {
		return api.GetGame304Response{Headers: api.GetGame304ResponseHeaders{ETag: tag}}, nil
	}
	return api.GetGame200JSONResponse{CurrentGameJSONResponse: current(ctx, result)}, nil
}

// ChangeRules changes some rules of a waiting game, or amends any.
func (s *Server) ChangeRules(ctx context.Context, r api.ChangeRulesRequestObject) (api.ChangeRulesResponseObject, error) {
	request := requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion)
	command, err := wire.Change(r.Body)
	if err != nil {
		return nil, err
	}
	result, err := s.Referee.Play(ctx, request, r.ID, command)
	if err != nil {
		return nil, err
	}
	return api.ChangeRules200JSONResponse{CurrentGameJSONResponse: current(ctx, result)}, nil
}

// DeleteGame deletes a game.
func (s *Server) DeleteGame(ctx context.Context, r api.DeleteGameRequestObject) (api.DeleteGameResponseObject, error) {
	return api.DeleteGame204Response{}, s.Referee.Delete(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID)
}

// PreviewJoin shows the game that has a join code.
func (s *Server) PreviewJoin(ctx context.Context, r api.PreviewJoinRequestObject) (api.PreviewJoinResponseObject, error) {
	var result view.Result
	if err := s.Guard.LimitWrongCodes(ctx, func() (err error) {
		result, err = s.Referee.GameByCode(ctx, r.Code)
		return err
	}); err != nil {
		return nil, err
	}
	return api.PreviewJoin200JSONResponse{CurrentGameJSONResponse: current(ctx, result)}, nil
}

// JoinGame seats the caller.
func (s *Server) JoinGame(ctx context.Context, r api.JoinGameRequestObject) (api.JoinGameResponseObject, error) {
	var result view.Result
	if err := s.Guard.LimitWrongCodes(ctx, func() (err error) {
		result, err = s.Referee.Join(ctx, seatRequestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion, r.Body.Seat), r.Body.Code)
		return err
	}); err != nil {
		return nil, err
	}
	return api.JoinGame200JSONResponse{CurrentGameJSONResponse: current(ctx, result)}, nil
}

// Rematch gives the game that follows this one.
func (s *Server) Rematch(ctx context.Context, r api.RematchRequestObject) (api.RematchResponseObject, error) {
	result, err := s.Referee.Rematch(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID)
	if err != nil {
		return nil, err
	}
	return api.Rematch201JSONResponse{NewGameJSONResponse: created(ctx, result)}, nil
}

func showGame(ctx context.Context, r view.Result) api.Game {
	game := wire.Game(wire.View{
		Game: r.Game, People: r.People, Undo: r.Undo, Viewer: playerID(ctx), History: r.History, Seeds: r.Seeds, JoinCode: r.JoinCode,
	})
	if r.Game.LeagueID != "" && middleware.InfoOf(ctx).SeesAllGames() {
		game.LeagueID = &r.Game.LeagueID
	}
	narrowToScope(ctx, r.Game, &game)
	return game
}

func current(ctx context.Context, r view.Result) api.CurrentGameJSONResponse {
	tracing.About(ctx, r.Game.ID)
	return api.CurrentGameJSONResponse{Body: showGame(ctx, r), Headers: api.CurrentGameResponseHeaders{ETag: etag(ctx, r)}}
}

func created(ctx context.Context, r view.Result) api.NewGameJSONResponse {
	tracing.About(ctx, r.Game.ID)
	headers := api.NewGameResponseHeaders{ETag: etag(ctx, r), Location: "/v1/games/" + r.Game.ID}
	return api.NewGameJSONResponse{Body: showGame(ctx, r), Headers: headers}
}

func valueOr[T any](field *T, fallback T) T {
	if field == nil {
		return fallback
	}
	return *field
}

func showGames(ctx context.Context, results []view.Result) []api.Game {
	return wire.Each(results, func(result view.Result) api.Game { return showGame(ctx, result) })
}
