package domain

// WholeTurn reports a turn played with table dice: as its Rolls, as just its
// Points (0 for a bust), or as both, which must then agree.
type WholeTurn struct {
	Seat   int
	Rolls  [][]int
	Points *int
	Wiped  bool
}

func (c WholeTurn) decide(m *move) error {
	if err := m.checkTurnAction(ActionWholeTurn, c.Seat); err != nil {
		return err
	}
	play := c.byPoints
	if len(c.Rolls) > 0 {
		play = c.byRolls
	}
	outcome, points, err := play(m)
	if err != nil {
		return err
	}
	m.closeTurn(outcome, points, "")
	return nil
}

func (c WholeTurn) byRolls(m *move) (Outcome, int, error) {
	var outcome Outcome
	for i, faces := range c.Rolls {
		if outcome != "" {
			return "", 0, Refuse(ImpossibleTurn, "Roll %d ended the turn, so no roll can follow it.", i)
		}
		rolled, err := m.report(faces)
		if err != nil {
			return "", 0, err
		}
		outcome = m.playRoll(rolled)
		if m.Turn.Total > MaxTurnPoints {
			return "", 0, Refuse(ImpossibleTurn, "A reported turn has at most %d points.", MaxTurnPoints)
		}
	}
	points := 0
	if outcome == "" || outcome == Held {
		outcome, points = Held, m.Turn.Total
	}
	switch {
	case c.Points != nil && *c.Points != points:
		return "", 0, Refuse(ImpossibleTurn, "These rolls make %d points, not %d.", points, *c.Points)
	case c.Wiped && outcome != Wiped:
		return "", 0, Refuse(ImpossibleTurn, "These rolls do not wipe the score.")
	}
	return outcome, points, nil
}

func (c WholeTurn) byPoints(m *move) (Outcome, int, error) {
	variant := m.Rules.variant()
	switch {
	case c.Wiped && !variant.Wipes:
		return "", 0, Refuse(ImpossibleTurn, "No roll wipes a score in %s. Report a bust as 0 points.", variant.Name)
	case c.Wiped && c.Points != nil && *c.Points != 0:
		return "", 0, Refuse(ImpossibleTurn, "A wiped turn has no points.")
	case c.Wiped:
		return Wiped, 0, nil
	case c.Points == nil:
		return "", 0, InvalidField("/points", "Report the turn's rolls, or its points (0 for a bust).")
	case *c.Points == 0:
		return Bust, 0, nil
	case *c.Points < variant.MinPoints || *c.Points > variant.MaxPoints:
		return "", 0, Refuse(ImpossibleTurn, "A turn of %s scores 0, or %d to %d, so it cannot make %d.",
			variant.Name, variant.MinPoints, variant.MaxPoints, *c.Points)
	}
	return Held, *c.Points, nil
}
