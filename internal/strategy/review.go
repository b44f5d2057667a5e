package strategy

import (
	"context"

	"example.com/pig/internal/domain"
)

const (
	// MaxReviewChances bounds a review: its game's standing events times its seats.
	MaxReviewChances = 500_000
	// longReview is the number of events from which reviews are worked out one at a time.
	longReview = 1000
)

// Review judges a game that is over.
type Review struct {
	// Exact is false if any of it is an estimate.
	Exact     bool
	Decisions []Decision
	// Chances has an entry for each event that stands, from the start of play.
	Chances []Chance
	Seats   []SeatReview
}

// Decision is a moment at which a seat had a choice. A commit and its roll are
// one decision, a clock that runs out is a hold, and the roll that must open a
// turn is none. For a resignation out of turn, playing on shows as a roll.
type Decision struct {
	Version, Seat, Round, TurnTotal int
	Action                          domain.Action // roll, hold or resign
	DiceCount                       int
	BestAction                      domain.Action
	BestDiceCount                   int
	// Cost is the chance of winning that it gave away.
	Cost float64
}

// Chance is each seat's chance of winning after an event. A team's seats share theirs, and a resigned seat has none.
type Chance struct {
	Version          int
	WinProbabilities []float64
}

// SeatReview sums up a seat. Luck + Choice is all that its own moves changed its side's chance by.
type SeatReview struct {
	Seat, Decisions, Mistakes int
	// Choice is minus the sum of its decisions' costs, and Luck is the rest: what its dice did.
	Luck, Choice float64
}

// Review judges every decision in the whole log of a game that is over.
func (s *Solver) Review(ctx context.Context, log []domain.Event) (Review, error) {
	events := domain.Standing(log)
	seats, over := 0, false
	for i := range events {
		if events[i].Type == domain.GameStarted {
			seats = len(events[i].Seats)
		}
		over = over || events[i].Type == domain.GameFinished || events[i].Type == domain.GameAbandoned
	}
	switch {
	case !over:
		return Review{}, domain.Refuse(domain.GameNotOver, "This game is not over. Ask for its review when it is.")
	case seats*len(events) > MaxReviewChances:
		return Review{}, domain.Refuse(domain.TooLarge,
			"This game is too big to review: %d events times %d seats is more than %d.", len(events), seats, MaxReviewChances)
	case len(events) >= longReview:
		if !s.reviewQueue.TryAcquire(1) {
			return Review{}, s.tables.shed()
		}
		defer s.reviewQueue.Release(1)
		if err := s.reviewTurn.Acquire(ctx, 1); err != nil {
			return Review{}, err
		}
		defer s.reviewTurn.Release(1)
	}

	r := reviewer{solver: s, Review: Review{Exact: true, Seats: make([]SeatReview, seats)}}
	for seat := range r.Seats {
		r.Seats[seat].Seat = seat
	}
	for i := range events {
		if err := ctx.Err(); err != nil {
			return Review{}, err
		}
		if err := r.read(ctx, &events[i]); err != nil {
			return Review{}, err
		}
	}
	return r.Review, nil
}
