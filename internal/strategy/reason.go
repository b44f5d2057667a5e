package strategy

import (
	"fmt"
	"math"

	"example.com/pig/internal/domain"
)

// reason explains advice in one sentence that a child could follow.
func (p *position) reason(a *Advice) string {
	need := p.need()
	switch {
	case p.committed > 0:
		return "Roll: you announced this roll, so you have to make it."
	case p.dice.OneRoll:
		return p.reasonForDice(a)
	case p.lastTurns && need > 0:
		return fmt.Sprintf("Roll: this is your last turn, and you still need %s to take the lead.", countPoints(need))
	case !p.mayHold():
		return "Roll: every turn starts with a roll."
	case a.Action == domain.ActionHold && need <= 0 && !p.anyoneAnswers():
		return fmt.Sprintf("Hold: banking your %s wins the game.", countPoints(p.total))
	case a.Action == domain.ActionRoll && need <= 0:
		return "Roll: if you stop now, your lead is too easy to beat in a last turn."
	default:
		return p.reasonByComparing(a)
	}
}

// anyoneAnswers reports whether a rival plays on after the side to play has banked enough.
func (p *position) anyoneAnswers() bool {
	if p.lastTurns {
		return p.sides[1].owed
	}
	return len(p.sides) > 1 && p.answers(1, 0)
}

func (p *position) reasonForDice(a *Advice) string {
	dice := countDice(a.DiceCount)
	switch {
	case p.lastTurns && a.WinProbability == 0:
		return fmt.Sprintf("Roll %s: no roll can catch the leader now, so any number will do.", dice)
	case p.lastTurns && p.need() > 0:
		return fmt.Sprintf("Roll %s: that is your best chance of the %s you need to take the lead.", dice, countPoints(p.need()))
	case a.DiceCount == p.dice.MinDice:
		return fmt.Sprintf("Roll %s: more would only make a 1 likelier.", dice)
	default:
		return fmt.Sprintf("Roll %s: fewer would score too little, and more would show a 1 too often.", dice)
	}
}

func (p *position) reasonByComparing(a *Advice) string {
	verb, doing, other := "Roll", "risking", "hold"
	best, rest := a.Choices[0], a.Choices[1]
	if a.Action == domain.ActionHold {
		verb, doing, other, best, rest = "Hold", "keeping", "roll", rest, best
	}
	start := fmt.Sprintf("%s: %s your %s", verb, doing, countPoints(p.total))
	wins, otherWins := int(math.Round(100*best.WinProbability)), int(math.Round(100*rest.WinProbability))
	switch {
	case len(p.sides) == 1:
		return fmt.Sprintf("%s gets you to %d in fewer turns, on average.", start, p.target)
	case wins == otherWins:
		return fmt.Sprintf("%s wins just a little more often than if you %s.", start, other)
	default:
		return fmt.Sprintf("%s wins about %d in 100 games, and only %d if you %s.", start, wins, otherWins, other)
	}
}

func countDice(n int) string   { return count(n, "die", "dice") }
func countPoints(n int) string { return count(n, "point", "points") }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
