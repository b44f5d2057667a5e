package strategy

import (
	"reflect"
	"testing"

	"example.com/pig/internal/domain"
)

func TestBotsFinishEveryKindOfGame(t *testing.T) {
	t.Parallel()
	s, seed := running(t), uint64(0)
	eachGame(func(variant domain.Variant, ending domain.Ending) {
		for _, target := range []int{1, 60, 400} {
			teams := bots(domain.Optimal, domain.KeepPace, domain.HoldAt20, domain.Optimal)
			teams[0].Team, teams[1].Team, teams[2].Team, teams[3].Team, teams[2].HoldAt = "a", "b", "a", "b", 1
			for _, seats := range [][]domain.Seat{bots(domain.Optimal), bots(domain.KeepPace), bots(domain.HoldAt20), bots(domain.HoldAt20, domain.KeepPace, domain.Optimal), teams} {
				seed++
				rules := rulesOf(variant.Key, ending.Key, target)
				rules.AnnounceRolls = seed%2 == 0
				if game := launch(t, rules, seed, seats...).byBots(s).game; game.Status != domain.Finished {
					t.Errorf("%+v with %+v: %s, %s", rules, seats, game.Status, game.Reason)
				}
			}
		}
	})
}

func TestSimpleBotsFollowTheirRules(t *testing.T) {
	t.Parallel()
	s := NewSolver() // they need no table
	roll, hold := domain.Roll{DiceCount: 1}, domain.Hold{}
	for _, c := range []struct {
		name, strategy         string
		holdAt                 int
		variant, ending, story string
		want                   domain.Command
	}{
		{"rolls below 20", domain.HoldAt20, 0, "pig", first, "6 6 5 2", roll},
		{"holds at 20", domain.HoldAt20, 0, "pig", first, "6 6 6 2", hold},
		{"takes its own number", domain.HoldAt20, 12, "pig", first, "6 6", hold},
		{"banks a win", domain.HoldAt20, 0, "pig", first, "+98 +0 2", hold},
		{"chases past a tie", domain.HoldAt20, 0, "pig", lastTurn, "+76 +100 6 6 6 6", roll},
		{"stops in the lead", domain.HoldAt20, 0, "pig", lastTurn, "+98 +100 3", hold},
		{"throws five dice in hog", domain.HoldAt20, 0, "hog", first, "", domain.Roll{DiceCount: 5}},
		{"throws no more than it needs", domain.HoldAt20, 0, "hog", first, "+98 +0", roll},
		{"is careful when ahead", domain.KeepPace, 0, "pig", first, "+48 +0 5 5 5", hold},
		{"is bold when behind", domain.KeepPace, 0, "pig", first, "+0 +48 6 6 6 6 2", roll},
		{"holds at its pace", domain.KeepPace, 0, "pig", first, "+0 +48 6 6 6 6 3", hold},
		{"races at the end", domain.KeepPace, 0, "pig", first, "+0 +71 6 6 6 6 6 6 6", roll},
	} {
		p := atTable(t, rulesOf(c.variant, c.ending, 100), c.story, "", "")
		p.game.Seats[0].Strategy, p.game.Seats[0].HoldAt = c.strategy, c.holdAt
		if got := p.botMove(s); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s: %#v", c.strategy, c.name, got)
		}
	}
}

// policy gives the dice to roll in a position of two sides, or 0 to hold.
type policy func(p *position) int

func policyOf(tb testing.TB, s *Solver, key string) policy {
	tb.Helper()
	return func(p *position) int {
		dice, err := s.botDice(tb.Context(), p, &domain.Seat{Strategy: key}, asker{})
		if err != nil {
			tb.Fatal(err)
		}
		return dice
	}
}

// turnEnds gives the chance of each score that a policy ends a turn on.
func turnEnds(p *position, play policy) map[int]float64 {
	score, ends, totals := p.sides[0].score, map[int]float64{}, []float64{1}
	for p.total = 0; p.total < len(totals); p.total++ {
		chance, dice := totals[p.total], 0
		if chance > 0 && (p.total == 0 || !p.dice.OneRoll) {
			dice = play(p)
		}
		if dice == 0 {
			ends[score+p.total] += chance
			continue
		}
		r := p.dice.rollOf(dice)
		ends[score] += chance * r.bust
		ends[0] += chance * r.wipe
		totals = append(totals, make([]float64, max(0, p.total+r.most()+1-len(totals)))...)
		for i, q := range r.points {
			totals[p.total+r.least+i] += chance * q
		}
	}
	return ends
}

// winRate works out, without the noise of simulation, how often one policy
// beats another if they take turns to open and both chase in a last turn.
func winRate(d *dice, ending domain.Ending, target int, one, other policy) float64 {
	type end struct {
		next         int // a state, or -1
		chance, wins float64
	}
	state := func(place, own, rival int) int { return (own*target+rival)*2 + place }
	opens := func(policies ...policy) float64 {
		ends, wins := make([][]end, 2*target*target), make([]float64, 2*target*target)
		for n := range ends {
			place, own, rival := n%2, n/2/target, n/2%target
			p := &position{dice: d, ending: ending, target: target, place: place, sides: []side{{score: own}, {score: rival}}}
			for score, chance := range turnEnds(p, policies[place]) {
				if score < target {
					ends[n] = append(ends[n], end{next: state(1-place, rival, score), chance: chance})
				} else {
					ends[n] = append(ends[n], end{-1, chance, reachedInDuel(d, p.answers(1, 0), score-rival)})
				}
			}
		}
		for moved := true; moved; {
			moved = false
			for n := len(ends) - 1; n >= 0; n-- {
				sum := 0.0
				for _, e := range ends[n] {
					if e.next >= 0 {
						e.wins = 1 - wins[e.next]
					}
					sum += e.chance * e.wins
				}
				moved, wins[n] = moved || !near(sum, wins[n], 1e-9), sum
			}
		}
		return wins[0]
	}
	return (opens(one, other) + 1 - opens(other, one)) / 2
}

func TestOptimalBeatsBothOtherBots(t *testing.T) {
	t.Parallel()
	s := running(t)
	for i, variant := range domain.Variants() {
		ending := domain.Endings()[i%len(domain.Endings())]
		for _, key := range []string{domain.HoldAt20, domain.KeepPace} {
			if rate := winRate(s.dice[variant.Key], ending, 40, policyOf(t, s, domain.Optimal), policyOf(t, s, key)); rate < 0.5001 {
				t.Errorf("%s, %s: optimal wins %.5f against %s", variant.Key, ending.Key, rate, key)
			}
		}
	}
}
