package domain

func pig() Variant {
	return Variant{
		Key:         "pig",
		Name:        "Pig",
		Explanation: "Roll one die as often as you dare and add up the faces, but a 1 loses the turn's points.",
		MinDice:     1, MaxDice: 1,
		MinPoints: 2, MaxPoints: MaxTurnPoints,
		Score: sumUnlessOne,
	}
}
