package domain

func bigPig() Variant {
	return Variant{
		Key:         "big_pig",
		Name:        "Big Pig",
		Explanation: "Roll two dice: doubles count twice, two 1s are worth 25, and a single 1 loses the turn's points.",
		MinDice:     2, MaxDice: 2,
		MinPoints: 5, MaxPoints: MaxTurnPoints,
		Score: func(faces []int) Throw {
			switch {
			case faces[0] != faces[1]:
				return sumUnlessOne(faces)
			case faces[0] == 1:
				return Throw{Points: 25}
			default:
				return Throw{Points: 2 * (faces[0] + faces[1])}
			}
		},
	}
}
