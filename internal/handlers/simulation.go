package handlers

import (
	"context"
	"math/rand/v2"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/wire"
)

// Simulate plays named strategies against each other.
func (s *Server) Simulate(ctx context.Context, r api.SimulateRequestObject) (api.SimulateResponseObject, error) {
	plan := lessonPlan(r.Body)
	lesson, err := s.Solver.NewLesson(atSolver(ctx), plan)
	if err != nil {
		return nil, err
	}
	if err := s.Guard.Admit(ctx, lessonCost(lesson)); err != nil {
		return nil, err
	}
	result, err := lesson.Play(yielding(ctx))
	return api.Simulate200JSONResponse{
		Games: plan.Games, Seed: int64(plan.Seed), Items: wire.Each(result.Overall, winRate),
		Matches: wire.Each(result.Matches, func(match strategy.Match) api.SimulatedMatch {
			return api.SimulatedMatch{Seats: wire.Each(match.Seats[:], winRate), Unfinished: match.Unfinished}
		}),
	}, err
}

func lessonPlan(body *api.SimulationRequest) strategy.LessonPlan {
	const seeds = 1_000_000 // a class can copy such a number from the board
	plan := strategy.LessonPlan{
		Rules: domain.DefaultRules().With(wire.RulesPatch(body.Rules)), Games: strategy.DefaultMatchGames, Seed: rand.Uint64N(seeds),
		Entrants: wire.Each(body.Entrants, func(e api.Entrant) strategy.Entrant {
			return strategy.Entrant{
				Name: e.Name, Strategy: string(wire.Value(e.Strategy)),
				HoldAt: wire.Value(e.HoldAt), Rolls: wire.Value(e.Rolls), DiceCount: wire.Value(e.DiceCount),
			}
		}),
	}
	if body.Games != nil {
		plan.Games = *body.Games
	}
	if body.Seed != nil {
		plan.Seed = uint64(*body.Seed)
	}
	return plan
}

func winRate(s strategy.Record) api.WinRate {
	return api.WinRate{Name: s.Name, Wins: s.Wins, WinRate: s.WinRate, Low: s.Low, High: s.High}
}
