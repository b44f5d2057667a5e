package domain

func hog() Variant {
	const maxDice = 100
	return Variant{
		Key:         "hog",
		Name:        "Hog",
		Explanation: "Roll once a turn with as many dice as you like and bank their sum, but any 1 scores nothing.",
		MinDice:     1, MaxDice: maxDice,
		MinPoints: 2, MaxPoints: maxDice * Faces,
		OneRoll: true,
		Score:   sumUnlessOne,
	}
}
