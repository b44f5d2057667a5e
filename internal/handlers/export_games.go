package handlers

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// gamesPerExportPage is small, since an export keeps a page of games while its reader is slow.
const gamesPerExportPage = 20

// ExportGames sends all the caller's games, or a league's, as one file or as JSON.
func (s *Server) ExportGames(ctx context.Context, r api.ExportGamesRequestObject) (api.ExportGamesResponseObject, error) {
	p := r.Params
	counted, err := countedOf(r.Params.From, r.Params.To, r.Params.Variant)
	if err != nil {
		return nil, err
	}
	filter := domain.GameFilter{
		AccountID: playerID(ctx), LeagueID: wire.Value(p.LeagueID), Played: counted.Period, Variant: counted.Variant,
		OldestFirst: true, Limit: gamesPerExportPage,
	}
	format := fileFormat(ctx, (*string)(p.Format), sheet.CSV)
	return paged{ctx: ctx, format: format, fileName: "pig-games", skipForHead: true, write: func(reply *pagedReply) error {
		if err := s.Guard.Admit(ctx, exportCost(format)); err != nil {
			return err
		}
		if err := s.checkLeague(ctx, filter.LeagueID); err != nil {
			return err
		}
		if format == "" {
			return s.exportJSON(ctx, reply, filter)
		}
		if format == sheet.XLSX && filter.LeagueID != "" {
			return s.exportSeason(ctx, reply, filter)
		}
		export := sheet.NewExport(&reply.unsent, format)
		defer export.Release()
		return s.exportFile(ctx, reply, filter, export)
	}}, nil
}

// exportSeason writes a league's workbook.
func (s *Server) exportSeason(ctx context.Context, reply *pagedReply, filter domain.GameFilter) error {
	standings, err := s.Leagues.Standings(ctx, filter.LeagueID, domain.Counted{Period: filter.Played, Variant: filter.Variant})
	if err != nil {
		return err
	}
	workbook := sheet.NewLeagueWorkbook(&reply.unsent, wire.Each(standings, standingsRow))
	defer workbook.Release()
	err = s.eachGame(ctx, reply, filter, func(result view.Result) error {
		if err := workbook.AddTable(sheetOf(result)); err != nil {
			return err
		}
		return reply.endPage()
	})
	if err != nil {
		return err
	}
	return s.exportFile(ctx, reply, filter, workbook.Turns())
}

func (s *Server) exportFile(ctx context.Context, reply *pagedReply, filter domain.GameFilter, export *sheet.Export) error {
	// A file has no place for the names of damaged games, and the headers of a long one go before it has met them.
	marked := filter
	marked.Damaged, marked.Limit = true, mostDamagedInHeader
	known, err := s.View.List(ctx, marked)
	if err != nil {
		return err
	}
	for _, result := range known.Games {
		known.Damaged = append(known.Damaged, result.Game.ID)
	}
	nameDamaged(reply.w, known.Damaged)
	err = s.eachGame(ctx, reply, filter, func(result view.Result) error {
		game := sheetOf(result)
		return s.exportRows(ctx, reply, result, func(rows []domain.Row) error { return export.Add(game, rows) })
	})
	if err != nil {
		return err
	}
	nameDamaged(reply.w, append(known.Damaged, reply.damaged...))
	return export.Close()
}

const mostDamagedInHeader = 100

func nameDamaged(w http.ResponseWriter, ids []string) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(ids) > 0 {
		w.Header().Set("Damaged-Games", strings.Join(ids[:min(len(ids), mostDamagedInHeader)], ","))
	}
}

// exportJSON writes the contract's GameExport.
func (s *Server) exportJSON(ctx context.Context, reply *pagedReply, filter domain.GameFilter) error {
	reply.beginItems()
	defer reply.endItems("")
	return s.eachGameAsJSON(ctx, reply, filter, "rows", func(result view.Result) error {
		return s.exportRows(ctx, reply, result, jsonSheet{reply, result}.Add)
	})
}

// eachGameAsJSON adds an object for each game to the list that is open: the game, and a list that fill adds to.
func (s *Server) eachGameAsJSON(ctx context.Context, reply *pagedReply, filter domain.GameFilter,
	list string, fill func(view.Result) error,
) error {
	return s.eachGame(ctx, reply, filter, func(result view.Result) error {
		reply.json.beginObject()
		defer reply.json.end()
		reply.json.add("game", showGame(ctx, result))
		reply.json.beginList(list)
		defer reply.json.end()
		return fill(result)
	})
}

// eachGame visits all the games that a filter picks, a page at a time. It notes in the reply those that are damaged.
func (s *Server) eachGame(ctx context.Context, reply *pagedReply, filter domain.GameFilter, visit func(view.Result) error) error {
	for {
		filter.ShortPage = true
		page, err := s.View.List(ctx, filter)
		if err != nil {
			return err
		}
		reply.damaged = append(reply.damaged, page.Damaged...)
		for _, result := range page.Games {
			err := visit(result)
			if domain.CodeOf(err) == domain.GameDamaged {
				reply.damaged = append(reply.damaged, result.Game.ID)
			} else if err != nil {
				return err
			}
		}
		if page.Next == "" {
			return nil
		}
		filter.Cursor = page.Next
	}
}

// exportRows gives no rows for a game that has been deleted since it was listed, unless some are written already.
func (s *Server) exportRows(ctx context.Context, reply *pagedReply, result view.Result, add func([]domain.Row) error) error {
	begun := false
	err := s.writeRows(ctx, reply, result, func(rows []domain.Row) error {
		begun = true
		return add(rows)
	})
	if domain.CodeOf(err) == domain.NotFound && !begun {
		return nil
	}
	return err
}
