package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

const teamsHint = "a game of teams needs the long layout with a team column"

func endsTurn(e domain.Event) bool { return e.Type == domain.TurnEnded }

func (r *replay) scoreOf(seat int) *drift { return &r.scores[r.game.Tallies[seat].Side] }

// checkTurn compares what a row says of a turn with what the domain made of it.
func (r *replay) checkTurn(e *entry, events []domain.Event) bool {
	ended := events[slices.IndexFunc(events, endsTurn)]
	switch {
	case e.points != notGiven && e.points != ended.Points:
		r.report(e, colPoints, "%s %d, not %d.", rollsMake(e.rolls), ended.Points, e.points)
	case e.outcome != "" && e.outcome != domain.TimedOut && e.outcome != ended.Outcome:
		r.report(e, colOutcome, "With %d points this turn's outcome is %s, not %s.", ended.Points, ended.Outcome,
			e.outcome)
	default:
		return true
	}
	return false
}

// rollsMake gives the start of a sentence, such as "5 and 2 make".
func rollsMake(rolls [][]int) string {
	const longest = 60
	texts := rollTexts(rolls)
	last := len(texts) - 1
	switch {
	case last < 0, len(strings.Join(texts, ", ")) > longest:
		return "The rolls make"
	case last == 0:
		return texts[0] + " makes"
	}
	return strings.Join(texts[:last], ", ") + " and " + texts[last] + " make"
}

func (r *replay) checkRound(e *entry) {
	round := r.game.Turn.Round
	if e.round == notGiven || r.rounds.agrees(e.round, round) || r.quietTurns > 0 || r.hasGaps {
		return
	}
	if e.round > round && e.seat > 0 && r.game.Tallies[e.seat].Turns == 0 {
		r.report(e, colRound, "%s had no turn in round %d. Check the name and the round; %s.", r.seats[e.seat].Name,
			round, teamsHint)
		r.quietTurns, r.scoreOf(e.seat).lost = len(r.seats)+1, true
		return
	}
	r.report(e, colRound, "By the order of the turns this is round %d, not %d.", round, e.round)
}

func (r *replay) checkScore(e *entry) {
	if score := r.game.Score(e.seat); e.score != notGiven && !r.scoreOf(e.seat).agrees(e.score, score) {
		r.report(e, colScore, "%s's turns add up to %d, not %d.", r.seats[e.seat].Name, score, e.score)
	}
}

func (r *replay) checkTotal(e *entry) {
	switch {
	case e.unreadable:
		for side := range r.scores {
			r.scores[side].lost = true
		}
	case e.score == notGiven:
	case e.seat == notGiven:
		sum := 0
		for _, tally := range r.game.Tallies {
			sum += tally.Points
		}
		if sum != e.score && !r.found.failed() {
			r.found.fault(e.row, colPoints, "The turns add up to %d, not %d. If this row is a player's, put an apostrophe before the name.", sum, e.score)
		}
	case !r.scoreOf(e.seat).agrees(e.score, r.game.Score(e.seat)):
		hint, code := "", ""
		if r.paper && r.lastPoints(e) == e.score {
			hint, code = "; the cells may be running totals", CodeRunningTotals
		} else if r.paper && r.game.Tallies[e.seat].Turns == 0 {
			hint = "; " + teamsHint
		}
		r.found.faultWithCode(code, e.row, e.column, "The turns add up to %d, not %d%s.", r.game.Score(e.seat), e.score,
			hint)
	}
}

// lastPoints gives what the seat of a total scored in its latest turn that scored.
func (r *replay) lastPoints(total *entry) int {
	if r.found.faults.more > 0 { // nobody will read the hint
		return notGiven
	}
	for i := len(r.log) - 1; i >= 0; i-- {
		if e := &r.log[i]; e.Seat == total.seat && e.Points > 0 {
			return e.Points
		}
	}
	return notGiven
}

func (r *replay) report(e *entry, part, format string, args ...any) {
	r.found.fault(e.row, cmp.Or(e.column, part), format, args...)
}

func (r *replay) reportRefusal(e *entry, err error) {
	if refusal, ok := errors.AsType[*domain.Error](err); ok {
		err = refusal.Named(func(seat int) string { return r.seats[seat].Name })
	}
	part := colPoints
	if e.rolls != nil {
		part = colRolls
	}
	r.report(e, part, "%s", err)
}

// reportSkipped reports that an entry comes while another seat is due to play.
func (r *replay) reportSkipped(e *entry, due int) {
	r.report(e, colPlayer, "It is %s's turn, not %s's. A row may be missing or out of order, or a name misspelt.",
		r.seats[due].Name, r.seats[e.seat].Name)
}

func (r *replay) reportBlank(e *entry) {
	r.report(e, "", "%s has no turn here: the cell is empty, though play goes on. Write 0 for a bust, and put the players in playing order; %s.",
		r.seats[e.seat].Name, teamsHint)
	if r.game.Turn.Seat == e.seat {
		r.playPlaceholderBust()
	}
}

// reportOver reports the first entry after the end. The ones after it are the same fault.
func (r *replay) reportOver(e *entry) {
	detail := "Every player had already resigned."
	if r.game.Reason == domain.Bell {
		detail = "The bell had already stopped the game."
	} else if len(r.game.Winners) > 0 {
		detail = fmt.Sprintf("%s had already won; the game may have had another target or ending.",
			r.seats[r.game.Winners[0]].Name)
	}
	var numbers trend
	numbers.add(r.entries, r.Rules)
	if numbers.rises > 0 && !numbers.fell && r.game.Reason != domain.Bell {
		r.found.faultWithCode(CodeRunningTotals, e.row, "", "%s Or the cells may be running totals.", detail)
		return
	}
	r.found.fault(e.row, "", "%s", detail)
}

func (r *replay) warnOfTimeout(e *entry) {
	const entered = "A turn that ran out of time is entered as a hold, or as a bust if it scored nothing."
	if r.paper {
		r.found.warn(e.row, e.column, "Row %d: %s", e.row, entered)
		return
	}
	r.found.warn(0, colOutcome, entered)
	if e.points == 0 && e.rolls != nil {
		r.found.warn(0, colRolls, "The rolls of a turn that ran out of time and scored nothing were ignored.")
	}
}
