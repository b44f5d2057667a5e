package handlers

import (
	"context"
	"io"
	"mime"
	"net/http"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/wire"
)

const csvType = "text/csv"

// GetSheet gives a game's score sheet, as JSON or as CSV.
func (s *Server) GetSheet(ctx context.Context, r api.GetSheetRequestObject) (api.GetSheetResponseObject, error) {
	result, err := s.referee.Log(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	c := middleware.InfoOf(ctx).Echo
	c.Response().Header().Add("Vary", "Accept")
	asCSV := prefersCSV(c.Request().Header.Get("Accept"))
	if r.Params.Format != nil {
		asCSV = *r.Params.Format == api.GetSheetParamsFormatCsv
	}
	game := sheetOf(result)
	if !asCSV {
		return api.GetSheet200JSONResponse(wire.Sheet(result.Game, game.Rows, result.Accounts)), nil
	}
	write := sheet.WriteLong
	if wire.Value(r.Params.Layout) == api.GetSheetParamsLayoutPaper {
		write = sheet.WritePaper
	}
	return download{"pig-" + result.Game.Played().Format("2006-01-02-1504") + ".csv", func(w io.Writer) error { return write(w, game) }}, nil
}

// ExportGames streams all the caller's games as one CSV.
func (s *Server) ExportGames(ctx context.Context, r api.ExportGamesRequestObject) (api.ExportGamesResponseObject, error) {
	return download{"pig-games.csv", func(w io.Writer) error {
		if middleware.InfoOf(ctx).IsHead() {
			return nil
		}
		closeStream, err := s.guard.OpenStream(ctx)
		if err != nil {
			return err
		}
		defer closeStream()
		export := sheet.NewExport(w)
		if err := s.referee.EachLog(ctx, playerID(ctx), period(r.Params.From, r.Params.To), func(result referee.Result) error {
			return export.Add(sheetOf(result))
		}); err != nil {
			return err
		}
		return export.Close()
	}}, nil
}

// ImportSheet replays a sheet as a game. The middleware has unwrapped a form upload by now.
func (s *Server) ImportSheet(ctx context.Context, r api.ImportSheetRequestObject) (api.ImportSheetResponseObject, error) {
	info, p := middleware.InfoOf(ctx), r.Params
	data := info.Body
	addToFingerprint(info, data)
	if err := domain.CheckExternalID("external_id", wire.Value(p.ExternalID)); err != nil {
		return nil, err
	}
	transcript := func(id string, now time.Time) ([]domain.Event, error) {
		done, err := s.guard.AwaitImport(ctx)
		if err != nil {
			return nil, err
		}
		defer done()
		return sheet.Import(data, sheet.Options{
			ID: id, HostID: info.Player.ID, Now: now, Rules: rulesOf(p.Variant, p.Ending, p.Target),
			Totals: wire.Value(p.Cells) == api.ImportSheetParamsCellsTotals, PlayedAt: wire.Value(p.PlayedAt), ExternalID: wire.Value(p.ExternalID),
		})
	}
	if wire.Value(p.DryRun) {
		result, err := s.referee.Rehearse(ctx, transcript)
		if err != nil {
			return nil, err
		}
		return api.ImportSheet200JSONResponse(view(ctx, result)), nil
	}
	result, err := s.referee.Import(ctx, requestOf(ctx, nil, nil), transcript)
	if err != nil {
		return nil, err
	}
	return api.ImportSheet201JSONResponse{NewGameJSONResponse: created(ctx, result)}, nil
}

func sheetOf(result referee.Result) sheet.Game {
	return sheet.Game{Game: *result.Game, Names: result.SeatNames(), Rows: domain.Sheet(result.Events)}
}

func rulesOf(variant *api.VariantChoice, ending *api.EndingChoice, target *int) domain.Rules {
	return domain.DefaultRules().With(wire.RulesPatch(&api.RulesRequest{Variant: variant, Ending: ending, Target: target}))
}

func period(from, to *time.Time) referee.Period {
	return referee.Period{From: wire.Value(from), To: wire.Value(to)}
}

// download is a CSV file that is written as it is made.
type download struct {
	name  string
	write func(io.Writer) error
}

func (d download) VisitGetSheetResponse(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", csvType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
	return d.write(patientWriter{w})
}

func (d download) VisitExportGamesResponse(w http.ResponseWriter) error {
	return d.VisitGetSheetResponse(w)
}
