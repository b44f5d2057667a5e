package handlers

import (
	"cmp"
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// GetSheet gives a game's score sheet, as JSON or as a file.
func (s *Server) GetSheet(ctx context.Context, r api.GetSheetRequestObject) (api.GetSheetResponseObject, error) {
	result, err := s.View.Game(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	result.Game, _ = result.Game.ShownTo(playerID(ctx), nil)
	format := fileFormat(ctx, (*string)(r.Params.Format), "")
	response := paged{ctx: ctx, skipForHead: true, format: format, fileName: "pig-" + result.Game.Played().Format("2006-01-02-1504")}
	response.write = func(reply *pagedReply) error {
		if err := s.Guard.Admit(ctx, sheetCost(result.Game, format)); err != nil {
			return err
		}
		var writer sheet.Writer
		switch {
		case format == "":
			writer = newJSONSheet(reply, result)
		case wire.Value(r.Params.Layout) == api.GetSheetParamsLayoutPaper:
			writer = sheet.NewPaper(&reply.unsent, format, sheetOf(result))
		default:
			writer = sheet.NewLong(&reply.unsent, format, sheetOf(result))
		}
		defer writer.Release()
		if err := s.writeRows(ctx, reply, result, writer.Add); err != nil {
			return err
		}
		return writer.Close()
	}
	return response, nil
}

// writeRows hands the rows of a game's sheet to add, a page at a time.
func (s *Server) writeRows(ctx context.Context, reply *pagedReply, of view.Result, add func([]domain.Row) error) error {
	log, err := s.View.OpenLog(ctx, of, yielding(ctx))
	if err != nil {
		return err
	}
	var scorer sheet.Scorer
	return log.EachPage(ctx, func(events []domain.Event) error {
		if err := add(scorer.Rows(events)); err != nil {
			return err
		}
		return reply.endPage()
	})
}

// jsonSheet writes the contract's Sheet.
type jsonSheet struct {
	reply  *pagedReply
	result view.Result
}

func newJSONSheet(reply *pagedReply, result view.Result) jsonSheet {
	reply.json.beginObject()
	reply.json.beginList("rows")
	return jsonSheet{reply, result}
}

func (j jsonSheet) Add(rows []domain.Row) error {
	addItems(&j.reply.json, wire.Sheet(j.result.Game, rows, j.result.People).Rows)
	return nil
}

func (j jsonSheet) Close() error {
	j.reply.json.end()
	j.reply.json.end()
	return nil
}

func (jsonSheet) Release() {}

func sheetOf(result view.Result) sheet.Game {
	return sheet.Game{Game: *result.Game, Names: result.SeatNames()}
}

func rulesOf(variant *api.VariantChoice, ending *api.EndingChoice, target *int) domain.Rules {
	return domain.DefaultRules().With(wire.RulesPatch(&api.RulesRequest{Variant: variant, Ending: ending, Target: target}))
}

// countedOf reads the parameters that pick games by date and variant. A plain date begins at midnight in UTC.
func countedOf(from, to *string, variant *api.VariantChoice) (domain.Counted, error) {
	start, _, startErr := domain.ParseDate("from", wire.Value(from))
	end, _, endErr := domain.ParseDate("to", wire.Value(to))
	counted := domain.Counted{Period: domain.Period{From: start, To: end}, Variant: string(wire.Value(variant))}
	return counted, cmp.Or(startErr, endErr)
}
