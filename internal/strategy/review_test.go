package strategy

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/pig/internal/domain"
)

func TestReviewFindsTheDecisions(t *testing.T) {
	t.Parallel()
	s := running(t)
	const roll, hold, resign = domain.ActionRoll, domain.ActionHold, domain.ActionResign
	for _, c := range []struct {
		name, variant, story string
		want                 []Decision
	}{
		{"the first roll is no choice", "pig", "6 6 hold +100", []Decision{
			{TurnTotal: 6, Action: roll, BestAction: roll}, {TurnTotal: 12, Action: hold, BestAction: roll},
			{Seat: 1, TurnTotal: 100, Action: hold, BestAction: hold},
		}},
		{"a commit and its roll are one", "pig", "commit 6 commit 1 +0 resign:0", []Decision{
			{TurnTotal: 6, Action: roll, BestAction: roll}, {Action: resign, BestAction: roll},
		}},
		{"what was undone does not count", "pig", "+100 undo 6 hold undo undo +0 +100", []Decision{
			{Seat: 1, TurnTotal: 100, Action: hold, BestAction: hold},
		}},
		{"the clock holds", "pig", "6 timeout timeout 6 commit timeout resign:0", []Decision{
			{TurnTotal: 6, Action: hold, BestAction: roll}, {Seat: 1, Action: hold, BestAction: roll},
			{TurnTotal: 6, Action: roll, BestAction: roll}, {TurnTotal: 6, Action: hold, BestAction: roll},
			{Action: resign, BestAction: roll},
		}},
		{"hog chooses its dice, unless only points were reported", "hog", "+98 +98 61 2", []Decision{
			{Action: roll, DiceCount: 2, BestAction: roll, BestDiceCount: 1},
			{Seat: 1, Action: roll, DiceCount: 1, BestAction: roll, BestDiceCount: 1},
		}},
	} {
		p := atTable(t, rulesOf(c.variant, first, 100), c.story, "", "")
		review := p.review(s)
		if diff := cmp.Diff(c.want, review.Decisions, cmpopts.IgnoreFields(Decision{}, "Version", "Round", "Cost")); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
		for _, d := range review.Decisions {
			if best := d.Action == d.BestAction && d.DiceCount == d.BestDiceCount; best != (d.Cost == 0) {
				t.Errorf("%s: %+v", c.name, d)
			}
		}
		checkSums(t, p, review)
	}
}

func TestACostIsTheGapBetweenTheChoicesOfAdvice(t *testing.T) {
	t.Parallel()
	s := running(t)
	p := atTable(t, rulesOf("pig", first, 100), "4 6 3", "", "")
	choices := p.advice(s).Choices
	review := p.tell("hold +100").review(s)
	if got, want := review.Decisions[2].Cost, choices[0].WinProbability-choices[1].WinProbability; !near(got, want, 1e-12) || review.Seats[0].Mistakes != 1 {
		t.Errorf("cost %v, want %v, in %+v", got, want, review)
	}
}

func TestReviewsAddUp(t *testing.T) {
	t.Parallel()
	s, seed := running(t), uint64(0)
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		teams := bots(domain.Optimal, domain.KeepPace, domain.Optimal, domain.HoldAt20)
		teams[0].Team, teams[1].Team, teams[2].Team, teams[3].Team = "a", "b", "a", "b"
		for _, seats := range [][]domain.Seat{bots(domain.Optimal), bots(domain.Optimal, domain.HoldAt20), bots(domain.Optimal, domain.HoldAt20, domain.KeepPace, domain.KeepPace), teams} {
			for _, target := range []int{20, 50, 250} {
				seed++
				rules := rulesOf(variant.Key, ending.Key, target)
				rules.AnnounceRolls = seed%2 == 0
				p := launch(t, rules, seed, seats...).byBots(s)
				review := p.review(s)
				if review.Exact != (len(p.game.Sides) <= 2 && target <= MaxExactTarget) || review.Seats[0].Mistakes != 0 {
					t.Errorf("%+v: exact is %v, and optimal has %+v", rules, review.Exact, review.Seats[0])
				}
				checkSums(t, p, review)
			}
		}
	})
}

func TestReviewFollowsResignations(t *testing.T) {
	t.Parallel()
	s := running(t)
	for _, c := range []struct {
		story string
		teams []string
	}{
		{"+30 66 resign:0 55 hold +100 +0", []string{"", "", ""}},
		{"+0 +50 +50 +100 resign:0 11 11", []string{"", "", ""}},
		{"+30 66 resign:2 resign:1 +100 +0", []string{"a", "b", "a", "b"}},
	} {
		p := atTable(t, rulesOf("two_dice", lastTurn, 100), c.story, c.teams...)
		checkSums(t, p, p.review(s))
	}
}

// checkSums checks what docs/strategy.md says of every review.
func checkSums(t *testing.T, p *played, review Review) {
	t.Helper()
	if want := len(domain.NotUndone(p.log)) - 1; len(review.Chances) != want {
		t.Fatalf("%d chances, want %d", len(review.Chances), want)
	}
	for _, chance := range review.Chances {
		sum := 0.0
		for _, side := range p.game.Sides {
			best := 0.0
			for _, seat := range side.Seats {
				best = max(best, chance.WinProbabilities[seat])
			}
			sum += best
		}
		if !near(sum, 1, 1e-9) || slices.Min(chance.WinProbabilities) < 0 {
			t.Fatalf("%+v: %+v", p.game.Rules, chance)
		}
	}
	start, end := review.Chances[0].WinProbabilities, review.Chances[len(review.Chances)-1].WinProbabilities
	for seat, chance := range end {
		if (chance == 1) != slices.Contains(p.game.Winners, seat) {
			t.Errorf("seats %v won, but the chances end at %v", p.game.Winners, end)
		}
	}
	if len(p.game.Sides) != 2 {
		return
	}
	chance := start[0]
	for seat, sums := range review.Seats {
		if p.game.Tallies[seat].Side == 0 {
			chance += sums.Luck + sums.Choice
		} else {
			chance -= sums.Luck + sums.Choice
		}
	}
	if !near(chance, end[0], 1e-9) {
		t.Errorf("%+v: luck and choice lead from %v to %v, not %v", p.game.Rules, start[0], chance, end[0])
	}
}

func TestHoldingIsNeverLuck(t *testing.T) {
	t.Parallel()
	s := running(t)
	p := atTable(t, rulesOf("two_dice", round, 100), "66 hold 55 hold 33 hold resign:1", "", "")
	review, dice := p.review(s), 0.0
	for i, e := range p.log[2:] {
		if e.Type == domain.Rolled && e.Seat == 0 {
			dice += review.Chances[i+1].WinProbabilities[0] - review.Chances[i].WinProbabilities[0]
		}
	}
	if seat := review.Seats[0]; !near(seat.Luck, dice, 1e-9) || seat.Choice >= 0 {
		t.Errorf("%+v, but its dice were worth %v", seat, dice)
	}
}

func TestReviewRefusals(t *testing.T) {
	t.Parallel()
	s := NewSolver()
	crowd := atTable(t, rulesOf("pig", first, 100), strings.Repeat("+0 ", MaxReviewChances/domain.MaxSeats)+"+100", make([]string, domain.MaxSeats)...)
	for want, p := range map[domain.Code]*played{
		domain.GameNotOver: atTable(t, rulesOf("pig", first, 100), "+100 undo", "", ""),
		domain.TooLarge:    crowd,
	} {
		if _, err := s.Review(t.Context(), p.log); domain.CodeOf(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// Review judges every decision in the whole log of a game that is over.
func (s *Solver) Review(ctx context.Context, log []domain.Event) (Review, error) {
	events := domain.NotUndone(log)
	game := domain.Apply(domain.Game{}, events...)
	if err := CheckReviewSize(&game, len(events)); err != nil {
		return Review{}, err
	}
	r, err := s.NewReviewer(ctx, &game)
	if err != nil {
		return Review{}, err
	}
	err = r.Read(events)
	return r.Review, err
}
