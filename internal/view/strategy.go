package view

import (
	"context"
	"time"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
)

// Advice gives the best move for the seat to play, and the version that it is for.
func (v *Games) Advice(ctx context.Context, id string) (strategy.Advice, int, error) {
	game, err := v.games.Get(ctx, id)
	if err != nil {
		return strategy.Advice{}, 0, err
	}
	if err := game.CheckAdvice(); err != nil {
		return strategy.Advice{}, 0, err
	}
	advice, err := v.solver.AdviseGame(ctx, &game.Game)
	return advice, game.Version, err
}

// Review judges the decisions of a game. It calls admit once it has its tables, since solving
// them takes a turn at the gate too, and then yield between the pages of the log.
func (v *Games) Review(ctx context.Context, id string, admit func(admission.Cost) error, yield func() error) (strategy.Review, error) {
	result, err := v.Game(ctx, id)
	if err != nil {
		return strategy.Review{}, err
	}
	reviewer, err := v.solver.NewReviewer(ctx, result.Game)
	if err != nil {
		return strategy.Review{}, err
	}
	if err := admit(reviewCost(result.Game)); err != nil {
		return strategy.Review{}, err
	}
	log, err := v.OpenLog(ctx, result, yield)
	if err != nil {
		return strategy.Review{}, err
	}
	if err := strategy.CheckReviewSize(result.Game, log.length()); err != nil {
		return strategy.Review{}, err
	}
	err = log.EachPage(ctx, func(events []domain.Event) error {
		if err := reviewer.Read(events); err != nil {
			return err
		}
		return yield()
	})
	return reviewer.Review, err
}

// reviewCost counts a chance for each seat after each event. A review is kept whole until it is sent.
func reviewCost(game *domain.Game) admission.Cost {
	chances := min(game.Version*len(game.Seats), strategy.MaxReviewChances)
	return admission.Cost{Time: time.Duration(5*game.Version+5*chances) * time.Microsecond, Memory: 500*game.Version + 64*chances}
}
