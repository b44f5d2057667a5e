package handlers

import (
	"context"
	"mime"
	"net/http"
	"net/url"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/imports"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/wire"
)

// ImportSheet replays a sheet as a game.
func (s *Server) ImportSheet(ctx context.Context, r api.ImportSheetRequestObject) (api.ImportSheetResponseObject, error) {
	p := r.Params
	request, err := s.importRequest(ctx, api.ImportSeasonParams{
		Variant: p.Variant, Target: p.Target, Ending: p.Ending,
		LeagueID: p.LeagueID, DryRun: p.DryRun, Sheet: p.Sheet, Charset: p.Charset,
	})
	if err != nil {
		return nil, err
	}
	request.Options.ExternalID = wire.Value(p.ExternalID)
	request.Options.PlayedAt, request.Options.IsDay, err = domain.ParseDate("played_at", wire.Value(p.PlayedAt))
	if err != nil {
		return nil, err
	}
	if err := s.Guard.Admit(ctx, importCost(request.File)); err != nil {
		return nil, err
	}
	result, warnings, err := s.Imports.Game(ctx, request)
	if err != nil {
		return nil, err
	}
	reply := created(ctx, result)
	reply.Body.Warnings = wire.Each(warnings, showWarning)
	if request.DryRun {
		return api.ImportSheet200JSONResponse(reply.Body), nil
	}
	return api.ImportSheet201JSONResponse{NewGameJSONResponse: reply}, nil
}

// ImportSeason stores the games of a file that the caller does not have yet.
func (s *Server) ImportSeason(ctx context.Context, r api.ImportSeasonRequestObject) (api.ImportSeasonResponseObject, error) {
	request, err := s.importRequest(ctx, r.Params)
	if err != nil {
		return nil, err
	}
	if err := s.Guard.Admit(ctx, seasonCost(request.File)); err != nil {
		return nil, err
	}
	outcomes, warnings, err := s.Imports.Season(ctx, request)
	// The work may well have outlasted the time that a reply has. This fails only if the connection is gone.
	_ = renewWriteDeadline(middleware.InfoOf(ctx).Echo.Response(), sheet.MaxBytes)
	if err != nil {
		return nil, err
	}
	return api.ImportSeason200JSONResponse{Items: wire.Each(outcomes, showOutcome), Warnings: wire.Each(warnings, showWarning)}, nil
}

// importRequest takes the parameters that both imports have. By now the middleware has taken the file out of its form.
func (s *Server) importRequest(ctx context.Context, p api.ImportSeasonParams) (imports.Request, error) {
	info := middleware.InfoOf(ctx)
	league, err := s.leagueToJoin(ctx, p.LeagueID)
	if err != nil {
		return imports.Request{}, err
	}
	return imports.Request{
		Request: requestOf(ctx, nil, nil), DryRun: wire.Value(p.DryRun),
		File: sheet.File{
			Data: info.Body, Worksheet: wire.Value(p.Sheet), Charset: valueOr(p.Charset, charsetOf(info.Echo.Request())),
			Yield: yielding(ctx),
		},
		Options: sheet.Options{
			HostID: info.Account.ID, League: league, Reading: readingOf(info.Echo.QueryParams()),
			Rules:  domain.RulesOf(league).ForSheet(),
			Chosen: wire.RulesPatch(&api.RulesRequest{Variant: p.Variant, Ending: p.Ending, Target: p.Target}),
		},
	}, nil
}

// readingOf gives what a query says of how to read its sheet. The contract has checked the values.
func readingOf(query url.Values) sheet.Reading {
	reading := sheet.Reading{}
	for _, question := range sheet.Questions() {
		reading[question] = query.Get(question)
	}
	return reading
}

// charsetOf gives the encoding that a Content-Type names. Tools also write such words as "binary" there, which name none.
func charsetOf(request *http.Request) string {
	_, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type")) // the middleware wrote it
	if !sheet.KnowsCharset(parameters["charset"]) {
		return ""
	}
	return parameters["charset"]
}

func showWarning(w domain.Fault) api.Warning {
	return api.Warning{Row: wire.Optional(w.Row), Column: wire.Optional(w.Column), Game: wire.Optional(w.Game), Code: wire.Optional(w.Code), Detail: w.Detail}
}

func showOutcome(outcome imports.Outcome) api.ImportedGame {
	status := "created"
	if outcome.Skipped {
		status = "skipped"
	}
	return api.ImportedGame{GameID: wire.Optional(outcome.GameID), ExternalID: wire.Optional(outcome.ExternalID), Status: status}
}
