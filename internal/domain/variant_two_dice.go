package domain

func twoDice() Variant {
	return Variant{
		Key:         "two_dice",
		Name:        "Two-Dice Pig",
		Explanation: "Roll two dice: one 1 loses the turn's points, and two 1s lose your whole score.",
		MinDice:     2, MaxDice: 2,
		MinPoints: 4, MaxPoints: MaxTurnPoints,
		Wipes: true,
		Score: func(faces []int) Throw {
			if faces[0] == 1 && faces[1] == 1 {
				return Throw{Loss: Wiped}
			}
			return sumUnlessOne(faces)
		},
	}
}
