package handlers

import (
	"context"

	"github.com/oapi-codegen/runtime"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/wire"
)

// gamesPerExportPage is small, since an export keeps a page of games while its reader is slow.
const gamesPerExportPage = 20

// ExportGames sends all the caller's games, or a league's, as one file or as JSON.
func (s *Server) ExportGames(ctx context.Context, r api.ExportGamesRequestObject) (api.ExportGamesResponseObject, error) {
	p := r.Params
	filter := referee.Filter{
		AccountID: playerID(ctx), LeagueID: wire.Value(p.LeagueID), Played: period(p.From, p.To), Variant: string(wire.Value(p.Variant)),
		OldestFirst: true, Complete: true, Limit: gamesPerExportPage,
	}
	// Programs that accept only JSON have always been given CSV here, so the Accept header has no say.
	format := sheet.Format(valueOr(p.Format, api.ExportGamesParamsFormatCsv))
	if format == "json" {
		format = ""
	}
	return paged{ctx: ctx, format: format, fileName: "pig-games", skipForHead: true, write: func(reply *pagedReply) error {
		done, err := s.guard.KeepOpen(ctx, middleware.Export)
		if err != nil {
			return err
		}
		defer done()
		if err := s.guard.Admit(ctx, exportCost(format)); err != nil {
			return err
		}
		if err := s.checkLeague(ctx, filter.LeagueID); err != nil {
			return err
		}
		if format == "" {
			return s.exportJSON(ctx, reply, filter)
		}
		return s.exportFile(ctx, reply, filter, format)
	}}, nil
}

func (s *Server) exportFile(ctx context.Context, reply *pagedReply, filter referee.Filter, format sheet.Format) error {
	export := sheet.NewExport(&reply.unsent, format)
	defer export.Release()
	err := s.eachGame(ctx, filter, func(result referee.Result) error {
		game := sheetOf(result)
		return s.exportRows(ctx, reply, result, func(rows []domain.Row) error { return export.Add(game, rows) })
	})
	if err != nil {
		return err
	}
	return export.Close()
}

// exportJSON writes the contract's GameExport.
func (s *Server) exportJSON(ctx context.Context, reply *pagedReply, filter referee.Filter) error {
	reply.beginList()
	separator := ""
	err := s.eachGame(ctx, filter, func(result referee.Result) error {
		reply.unsent.WriteString(separator + `{"game":`)
		separator, reply.items = ",", 0
		if err := runtime.JSONMarshalWrite(&reply.unsent, view(ctx, result)); err != nil {
			return err
		}
		reply.unsent.WriteString(`,"rows":[`)
		err := s.exportRows(ctx, reply, result, jsonSheet{reply, result}.Add)
		reply.unsent.WriteString("]}")
		return err
	})
	reply.endList("")
	return err
}

// eachGame visits all the games that a filter picks, a page at a time.
func (s *Server) eachGame(ctx context.Context, filter referee.Filter, visit func(referee.Result) error) error {
	for {
		games, next, err := s.referee.List(ctx, filter)
		if err != nil {
			return err
		}
		for _, game := range games {
			if err := visit(game); err != nil {
				return err
			}
		}
		if next == "" {
			return nil
		}
		filter.Cursor = next
	}
}

// exportRows gives no rows for a game that has been deleted since it was listed, unless some are written already.
func (s *Server) exportRows(ctx context.Context, reply *pagedReply, result referee.Result, add func([]domain.Row) error) error {
	begun := false
	err := s.writeRows(ctx, reply, result.Game, func(rows []domain.Row) error {
		begun = true
		return add(rows)
	})
	if domain.CodeOf(err) == domain.NotFound && !begun {
		return nil
	}
	return err
}
