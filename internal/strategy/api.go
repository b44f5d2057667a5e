package strategy

import (
	"context"

	"example.com/pig/internal/domain"
)

// The signatures of the package. The bodies are not written yet.

type Solver struct{}
type SolverStats struct {
	Tables             int
	Bytes              int64
	Hits, Misses, Shed uint64
}
type Query struct {
	Variant, Ending string
	Target          int
	Scores          []int
	TurnTotal       int
}
type Advice struct {
	Action         domain.Action
	DiceCount      int
	WinProbability float64
	Choices        []Choice
	ExpectedTurns  *float64
	Exact          bool
	Reason         string
}
type Choice struct {
	Action         domain.Action
	DiceCount      int
	WinProbability float64
	ExpectedTurns  *float64
}
type Odds struct {
	Variant                                  string
	DiceCount, TurnTotal                     int
	BustProbability, WipeProbability         float64
	Runs                                     []Run
	AverageSafeRoll, ExpectedGain, BreakEven float64
}
type Run struct {
	Rolls       int
	Probability float64
}
type Review struct {
	Exact     bool
	Decisions []Decision
	Chances   []Chance
	Seats     []SeatReview
}
type Decision struct {
	Version, Seat, Round, TurnTotal int
	Action                          domain.Action
	DiceCount                       int
	BestAction                      domain.Action
	BestDiceCount                   int
	Cost                            float64
}
type Chance struct {
	Version          int
	WinProbabilities []float64
}
type SeatReview struct {
	Seat, Decisions, Mistakes int
	Luck, Choice              float64
}
type Strategy struct{ Key, Name, Explanation string }

const DefaultHoldAt = 20

func errUnwritten() error { return domain.Refuse(domain.Unavailable, "The solver is not written yet.") }

func NewSolver() *Solver                                      { return &Solver{} }
func (*Solver) Run(ctx context.Context)                       { <-ctx.Done() }
func (*Solver) Stats() SolverStats                            { return SolverStats{} }
func (*Solver) Advise(context.Context, Query) (Advice, error) { return Advice{}, errUnwritten() }
func (*Solver) AdviseGame(context.Context, *domain.Game) (Advice, error) {
	return Advice{}, errUnwritten()
}
func (*Solver) Review(context.Context, []domain.Event) (Review, error) {
	return Review{}, errUnwritten()
}
func (*Solver) BotMove(context.Context, *domain.Game) (domain.Command, error) {
	return nil, errUnwritten()
}
func OddsOf(variant string, turnTotal, diceCount, runs int) (Odds, error) {
	return Odds{}, errUnwritten()
}
func Strategies() []Strategy {
	return []Strategy{{Key: "hold_at_20", Name: "Steady"}, {Key: "keep_pace", Name: "Pacer"}, {Key: "optimal", Name: "Perfect"}}
}
