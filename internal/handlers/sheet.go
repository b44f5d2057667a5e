package handlers

import (
	"context"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/wire"
)

// gamesPerExportPage is small, since an export keeps a page of games while its reader is slow.
const gamesPerExportPage = 20

// GetSheet gives a game's score sheet, as JSON or as CSV.
func (s *Server) GetSheet(ctx context.Context, r api.GetSheetRequestObject) (api.GetSheetResponseObject, error) {
	result, err := s.referee.Game(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	asCSV := wantsCSV(ctx, (*string)(r.Params.Format))
	response := paged{ctx: ctx, skipForHead: true}
	if asCSV {
		response.csvName = "pig-" + result.Game.Played().Format("2006-01-02-1504") + ".csv"
	}
	response.write = func(reply *pagedReply) error {
		if err := s.guard.Admit(ctx, sheetCost(result.Game)); err != nil {
			return err
		}
		var writer sheet.Writer
		switch {
		case !asCSV:
			writer = newJSONSheet(reply, result)
		case wire.Value(r.Params.Layout) == api.GetSheetParamsLayoutPaper:
			writer = sheet.NewPaper(&reply.unsent, sheetOf(result))
		default:
			writer = sheet.NewLong(&reply.unsent, sheetOf(result))
		}
		if err := s.writeRows(ctx, reply, result.Game, writer.Add); err != nil {
			return err
		}
		return writer.Close()
	}
	return response, nil
}

// writeRows hands the rows of a game's sheet to add, a page at a time.
func (s *Server) writeRows(ctx context.Context, reply *pagedReply, game *domain.Game, add func([]domain.Row) error) error {
	log, err := s.openLog(ctx, game)
	if err != nil {
		return err
	}
	var scorer sheet.Scorer
	return log.eachPage(ctx, func(events []domain.Event) error {
		if err := add(scorer.Rows(events)); err != nil {
			return err
		}
		return reply.endPage()
	})
}

// jsonSheet writes the contract's Sheet.
type jsonSheet struct {
	reply  *pagedReply
	result referee.Result
}

func newJSONSheet(reply *pagedReply, result referee.Result) jsonSheet {
	reply.unsent.WriteString(`{"rows":[`)
	return jsonSheet{reply, result}
}

func (j jsonSheet) Add(rows []domain.Row) error {
	return addItems(j.reply, wire.Sheet(j.result.Game, rows, j.result.Accounts).Rows)
}

func (j jsonSheet) Close() error {
	_, err := j.reply.unsent.WriteString("]}\n")
	return err
}

// ExportGames streams all the caller's games as one CSV.
func (s *Server) ExportGames(ctx context.Context, r api.ExportGamesRequestObject) (api.ExportGamesResponseObject, error) {
	filter := referee.Filter{
		AccountID: playerID(ctx), Played: period(r.Params.From, r.Params.To), OldestFirst: true, Complete: true, Limit: gamesPerExportPage,
		LeagueID: wire.Value(r.Params.LeagueID),
	}
	return paged{ctx: ctx, csvName: "pig-games.csv", skipForHead: true, write: func(reply *pagedReply) error {
		done, err := s.guard.KeepOpen(ctx, middleware.Export)
		if err != nil {
			return err
		}
		defer done()
		if err := s.guard.Admit(ctx, historyCost()); err != nil {
			return err
		}
		if err := s.checkLeague(ctx, filter.LeagueID); err != nil {
			return err
		}
		export := sheet.NewExport(&reply.unsent)
		for {
			games, next, err := s.referee.List(ctx, filter)
			if err != nil {
				return err
			}
			for _, game := range games {
				if err := s.exportGame(ctx, reply, export, game); err != nil {
					return err
				}
			}
			if next == "" {
				return export.Close()
			}
			filter.Cursor = next
		}
	}}, nil
}

// exportGame leaves out a game that has been deleted since it was listed, unless some of its rows are written already.
func (s *Server) exportGame(ctx context.Context, reply *pagedReply, export *sheet.Export, result referee.Result) error {
	game, begun := sheetOf(result), false
	err := s.writeRows(ctx, reply, result.Game, func(rows []domain.Row) error {
		begun = true
		return export.Add(game, rows)
	})
	if domain.CodeOf(err) == domain.NotFound && !begun {
		return nil
	}
	return err
}

// ImportSheet replays a sheet as a game. By now the middleware has taken it through the gate, and out of its form.
func (s *Server) ImportSheet(ctx context.Context, r api.ImportSheetRequestObject) (api.ImportSheetResponseObject, error) {
	info, p := middleware.InfoOf(ctx), r.Params
	data := info.Body
	addToFingerprint(info, data)
	if err := domain.CheckExternalID("external_id", wire.Value(p.ExternalID)); err != nil {
		return nil, err
	}
	league, err := s.leagueToJoin(ctx, p.LeagueID)
	if err != nil {
		return nil, err
	}
	rules := defaultRules(league).With(wire.RulesPatch(&api.RulesRequest{Variant: p.Variant, Ending: p.Ending, Target: p.Target}))
	rules.AnnounceRolls, rules.MoveSeconds = false, 0 // a sheet has neither announcements nor times
	transcript := func(id string, now time.Time) ([]domain.Event, error) {
		return sheet.Import(data, sheet.Options{
			ID: id, HostID: info.Player.ID, Now: now, Rules: rules, League: league,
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
	return sheet.Game{Game: *result.Game, Names: result.SeatNames()}
}

func rulesOf(variant *api.VariantChoice, ending *api.EndingChoice, target *int) domain.Rules {
	return domain.DefaultRules().With(wire.RulesPatch(&api.RulesRequest{Variant: variant, Ending: ending, Target: target}))
}

func period(from, to *time.Time) referee.Period {
	return referee.Period{From: wire.Value(from), To: wire.Value(to)}
}
