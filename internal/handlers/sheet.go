package handlers

import (
	"context"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/wire"
)

// GetSheet gives a game's score sheet, as JSON or as a file.
func (s *Server) GetSheet(ctx context.Context, r api.GetSheetRequestObject) (api.GetSheetResponseObject, error) {
	result, err := s.referee.Game(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	format := fileFormat(ctx, (*string)(r.Params.Format))
	response := paged{ctx: ctx, skipForHead: true, format: format, fileName: "pig-" + result.Game.Played().Format("2006-01-02-1504")}
	response.write = func(reply *pagedReply) error {
		if err := s.guard.Admit(ctx, sheetCost(result.Game, format)); err != nil {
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
func (s *Server) writeRows(ctx context.Context, reply *pagedReply, of referee.Result, add func([]domain.Row) error) error {
	log, err := s.openLog(ctx, of)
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

func (jsonSheet) Release() {}

func sheetOf(result referee.Result) sheet.Game {
	return sheet.Game{Game: *result.Game, Names: result.SeatNames()}
}

func rulesOf(variant *api.VariantChoice, ending *api.EndingChoice, target *int) domain.Rules {
	return domain.DefaultRules().With(wire.RulesPatch(&api.RulesRequest{Variant: variant, Ending: ending, Target: target}))
}

func period(from, to *time.Time) referee.Period {
	return referee.Period{From: wire.Value(from), To: wire.Value(to)}
}

func counted(from, to *time.Time, variant *api.VariantChoice) referee.Counted {
	return referee.Counted{Period: period(from, to), Variant: string(wire.Value(variant))}
}
