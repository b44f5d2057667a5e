package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/wire"
)

// ListVariants lists the variants and the endings.
func (s *Server) ListVariants(context.Context, api.ListVariantsRequestObject) (api.ListVariantsResponseObject, error) {
	return api.ListVariants200JSONResponse{
		Items: wire.Each(domain.Variants(), func(v domain.Variant) api.VariantOffer {
			return api.VariantOffer{
				Key: v.Key, Name: v.Name, Explanation: v.Explanation, Dice: api.DiceRange{Min: v.MinDice, Max: v.MaxDice}, Wipes: v.Wipes,
			}
		}),
		Endings: wire.Each(domain.Endings(), func(e domain.Ending) api.Offer {
			return api.Offer{Key: e.Key, Name: e.Name, Explanation: e.Explanation}
		}),
	}, nil
}

// ListStrategies lists the bots.
func (s *Server) ListStrategies(context.Context, api.ListStrategiesRequestObject) (api.ListStrategiesResponseObject, error) {
	return api.ListStrategies200JSONResponse{Items: wire.Each(domain.Strategies(), func(s domain.Strategy) api.Offer {
		return api.Offer{Key: s.Key, Name: s.Name, Explanation: s.Explanation}
	})}, nil
}

// GetOdds gives the chances of a roll.
func (s *Server) GetOdds(_ context.Context, r api.GetOddsRequestObject) (api.GetOddsResponseObject, error) {
	p := r.Params
	odds, err := strategy.OddsOf(rulesOf(p.Variant, nil, nil).Variant, wire.Value(p.TurnTotal), wire.Value(p.DiceCount), wire.Value(p.Runs))
	return api.GetOdds200JSONResponse{
		Variant: odds.Variant, DiceCount: odds.DiceCount, TurnTotal: odds.TurnTotal,
		BustProbability: odds.BustProbability, WipeProbability: odds.WipeProbability,
		AverageSafeRoll: odds.AverageSafeRoll, ExpectedGain: odds.ExpectedGain, BreakEven: odds.BreakEven,
		PointsPerTurn: odds.PointsPerTurn,
		Runs:          wire.Each(odds.Runs, func(run strategy.Run) api.SafeRun { return api.SafeRun{Rolls: run.Rolls, Probability: run.Probability} }),
	}, err
}

// GetAdvice gives the best move in a position.
func (s *Server) GetAdvice(ctx context.Context, r api.GetAdviceRequestObject) (api.GetAdviceResponseObject, error) {
	p := r.Params
	rules := rulesOf(p.Variant, p.Ending, p.Target)
	advice, err := s.Solver.Advise(atSolver(ctx), strategy.Query{
		Variant: rules.Variant, Ending: rules.Ending, Target: rules.Target, Scores: p.Scores, TurnTotal: wire.Value(p.TurnTotal),
	})
	return api.GetAdvice200JSONResponse(advised(advice, 0)), err
}

// GetGameAdvice gives the best move for the seat to play.
func (s *Server) GetGameAdvice(ctx context.Context, r api.GetGameAdviceRequestObject) (api.GetGameAdviceResponseObject, error) {
	advice, version, err := s.View.Advice(atSolver(ctx), r.ID)
	return api.GetGameAdvice200JSONResponse(advised(advice, version)), err
}

// atSolver readies a request that may wait for a table, so that it does so in its caller's turn.
func atSolver(ctx context.Context) context.Context {
	return strategy.WithCaller(ctx, middleware.InfoOf(ctx).Caller())
}

func advised(a strategy.Advice, version int) api.Advice {
	return api.Advice{
		Action: string(a.Action), DiceCount: wire.Optional(a.DiceCount), WinProbability: a.WinProbability,
		ExpectedTurns: a.ExpectedTurns, Exact: a.Exact, Reason: a.Reason, Version: wire.Optional(version),
		Choices: wire.Each(a.Choices, func(c strategy.Choice) api.Choice {
			return api.Choice{
				Action: string(c.Action), DiceCount: wire.Optional(c.DiceCount), WinProbability: c.WinProbability, ExpectedTurns: c.ExpectedTurns,
			}
		}),
	}
}

// GetReview judges the decisions of a game.
func (s *Server) GetReview(ctx context.Context, r api.GetReviewRequestObject) (api.GetReviewResponseObject, error) {
	admit := func(cost admission.Cost) error { return s.Guard.Admit(ctx, cost) }
	review, err := s.View.Review(atSolver(ctx), r.ID, admit, yielding(ctx))
	return api.GetReview200JSONResponse{
		Exact: review.Exact,
		Decisions: wire.Each(review.Decisions, func(d strategy.Decision) api.Decision {
			return api.Decision{
				Version: d.Version, Seat: d.Seat, Round: d.Round, TurnTotal: d.TurnTotal, Cost: d.Cost,
				Action: string(d.Action), DiceCount: wire.Optional(d.DiceCount),
				BestAction: string(d.BestAction), BestDiceCount: wire.Optional(d.BestDiceCount),
			}
		}),
		Chances: wire.Each(review.Chances, func(c strategy.Chance) api.Chance { return api.Chance(c) }),
		Seats: wire.Each(review.Seats, func(s strategy.SeatReview) api.SeatReview {
			return api.SeatReview{Seat: s.Seat, Decisions: s.Decisions, Mistakes: s.Mistakes, Luck: s.Luck, Choice: s.Choice}
		}),
	}, err
}
