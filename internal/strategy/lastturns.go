package strategy

// lastTurnOutlook values the turn of a side that will not play again.
func (p *position) lastTurnOutlook() *outlook {
	owed := func(i int) bool { return p.sides[i].owed }
	o := p.outlookOf(func(score int) float64 { return p.staysAhead(score, score != p.sides[0].score, owed) }, exactReach)
	o.rivalShares = p.lastTurnShares
	return o
}

// staysAhead gives the chance that the side to play wins if it ends on a score,
// fresh from this turn or not, and the rivals that are owed a last turn take it.
func (p *position) staysAhead(score int, fresh bool, owed func(i int) bool) float64 {
	chance := 1.0
	for i := 1; i < len(p.sides) && chance > 0; i++ {
		rival := &p.sides[i]
		leads := rival.score > score || rival.score == score && (fresh || rival.since < p.sides[0].since)
		switch {
		case !leads && owed(i):
			chance *= 1 - p.dice.chanceOf(score-rival.score+1)
		case leads && owed(i) && rival.score > 0:
			// The side that banked the target has resigned, and this one leads but must still roll.
			chance *= p.dice.rolls[0].wipe
		case leads:
			chance = 0
		}
	}
	return chance
}

// lastTurnShares estimates each rival's chance of ending as the best of them.
func (p *position) lastTurnShares() []float64 {
	rivals := p.sides[1:]
	leader := 0
	for i, rival := range rivals {
		if best := rivals[leader]; rival.score > best.score || rival.score == best.score && rival.since < best.since {
			leader = i
		}
	}
	// The last to pass the leader wins, if none before it has set a higher mark.
	shares, unpassed := make([]float64, len(rivals)), 1.0
	for i, rival := range rivals {
		if !rival.owed || i == leader {
			continue
		}
		passes := p.dice.chanceOf(rivals[leader].score - rival.score + 1)
		for j := range i {
			shares[j] *= 1 - overtaking*passes
		}
		shares[i] = passes * (unpassed + overtaking*(1-unpassed))
		unpassed *= 1 - passes
	}
	shares[leader] = unpassed
	return shares
}
